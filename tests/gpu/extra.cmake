# Thrust 1.17's sort picks its system by binding a reference to null.
if(TROPISM_SANITIZE MATCHES undefined)
  set_source_files_properties(gpu/gpu_test.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=null)
endif()
