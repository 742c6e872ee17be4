# Agents are compiled with the user's flags, and a fused multiply-add changes their results.
# Set TROPISM_ALLOW_FMA to give up the same bits everywhere.
#
# An installed package calls this again, since before CMake 3.30 no generator expression tells
# clang-cl, which ignores the plain flag, from Clang.

function(tropism_set_flags target)
  set(flags $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/utf-8>)
  if(NOT TROPISM_ALLOW_FMA)
    set(prefix "")
    if(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
      set(prefix /clang:)
    endif()
    list(APPEND flags $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/fp:precise>
      $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${prefix}-ffp-contract=off>)
  endif()
  set_property(TARGET ${target} PROPERTY INTERFACE_COMPILE_OPTIONS ${flags})
endfunction()
