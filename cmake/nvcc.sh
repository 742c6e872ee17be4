# Sourced after prepare.sh by the scripts that run on a GPU. They need only nvcc and Eigen, and
# install nothing. EIGEN may name the folder that holds Eigen/Core, and NVCC the compiler.

nvcc=${NVCC:-nvcc}
eigen=${EIGEN:-/usr/include/eigen3}
build=$root/build/nvcc

# has_gpu: whether a program can be built and run on one. If not, it says so.
has_gpu() {
  command -v "$nvcc" >/dev/null || { echo "skipped: there is no nvcc" >&2; return 1; }
  mkdir -p "$build"
  echo 'int main() { int count = 0; return cudaGetDeviceCount(&count) != cudaSuccess; }' >"$build/probe.cu"
  "$nvcc" "$build/probe.cu" -o "$build/probe" || exit
  "$build/probe" || { echo "skipped: there is no GPU, or no driver for it" >&2; return 1; }
}

# compile_cuda SOURCE OUTPUT OPTION...: with the options of tropism::gpu.
compile_cuda() {
  [[ -f $eigen/Eigen/Core ]] ||
    { echo "tropism: Eigen is not in $eigen; set EIGEN to the folder that holds Eigen/Core" >&2; exit 1; }
  mkdir -p "$(dirname "$2")"
  "$nvcc" -std=c++20 --fmad=false --expt-relaxed-constexpr --extended-lambda \
    --Werror=cross-execution-space-call -Xcompiler=-ffp-contract=off \
    "-I$root/include" -isystem "$eigen" "$1" -o "$2" "${@:3}" >&2
}
