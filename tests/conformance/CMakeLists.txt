# A slice of each campaign in docs/testing.md.
find_program(PYTHON_IN_ENVIRONMENT python3 PATHS ${PROJECT_SOURCE_DIR}/.env/build/bin NO_DEFAULT_PATH)
if(PYTHON_IN_ENVIRONMENT)
  set(Python3_EXECUTABLE ${PYTHON_IN_ENVIRONMENT})
endif()
find_package(Python3 3.10 COMPONENTS Interpreter)
find_program(CSMITH csmith)
find_path(CSMITH_INCLUDE csmith.h PATHS /usr/include /usr/local/include PATH_SUFFIXES csmith)

# These tools come from the system, so only CI insists on them.
function(report_missing what)
  if(DEFINED ENV{CI})
    message(FATAL_ERROR "CI needs ${what} for the conformance tests")
  endif()
  message(STATUS "Leaving out the conformance tests that need ${what}")
endfunction()

function(conformance_slice name)
  add_test(NAME Conformance.${name} COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/conformance ${ARGN}
                                            --brownout $<TARGET_FILE:brownout>)
  set_tests_properties(Conformance.${name} PROPERTIES TIMEOUT 300)
endfunction()

if(NOT Python3_FOUND)
  report_missing("Python 3.10 or later")
  return()
endif()
conformance_slice(Stress stress --count 30 --llvm-stress ${LLVM_TOOLS_BINARY_DIR}/llvm-stress)

if(NOT CSMITH OR NOT CSMITH_INCLUDE)
  report_missing("csmith and its headers")
  return()
endif()
set(csmith --csmith ${CSMITH} --csmith-include ${CSMITH_INCLUDE} --count 5)
foreach(level 0 2)
  conformance_slice(Native.O${level} native ${csmith} -O${level} --seed 1${level}0
                    --clang ${LLVM_TOOLS_BINARY_DIR}/clang)
  conformance_slice(Thumb.O${level} engines ${csmith} -O${level} --seed 2${level}0 --target thumbv7m)
  conformance_slice(Msp430.O${level} engines ${csmith} -O${level} --seed 3${level}0 --target msp430)
endforeach()
