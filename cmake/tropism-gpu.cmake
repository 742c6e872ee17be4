# tropism::gpu is tropism::tropism with the options that nvcc needs. It looks for nothing, so a
# project without CUDA does not notice it.

if(TARGET tropism::gpu)
  return()
endif()

add_library(tropism::gpu INTERFACE IMPORTED GLOBAL)
target_link_libraries(tropism::gpu INTERFACE tropism::tropism)

function(tropism_add_nvcc_options)
  target_compile_options(tropism::gpu INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:${ARGV}>")
endfunction()

# nvcc leaves a call of a host function out of a kernel, with no more than a warning.
tropism_add_nvcc_options(--expt-relaxed-constexpr --extended-lambda --Werror=cross-execution-space-call)

if(CMAKE_VERSION VERSION_LESS 3.25.2)  # which knows no option for it
  tropism_add_nvcc_options(-std=c++20)
else()
  target_compile_features(tropism::gpu INTERFACE cuda_std_20)
endif()

if(TROPISM_ALLOW_FMA)
  target_compile_definitions(tropism::gpu INTERFACE TROPISM_ALLOW_FMA)
else()
  tropism_add_nvcc_options(--fmad=false $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Xcompiler=-ffp-contract=off>)
endif()
