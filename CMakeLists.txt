cmake_minimum_required(VERSION 3.25)
project(Brownout VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(third_party/dependencies.cmake)

add_library(brownout_options INTERFACE)
target_include_directories(brownout_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_compile_options(brownout_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
target_compile_definitions(brownout_options INTERFACE BROWNOUT_VERSION="${PROJECT_VERSION}")
target_link_libraries(brownout_options INTERFACE fmt::fmt)

# Makes the current folder the library brownout_<name>. The other arguments go to target_link_libraries.
function(brownout_layer name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(brownout_${name} STATIC ${sources})
  target_link_libraries(brownout_${name} PUBLIC brownout_options ${ARGN})
endfunction()

enable_testing()
foreach(folder generated src/support src/ir src/guest src/frontend src/transform src/semantics src/codegen src/machine
               src/interp jit src/faults src/anomalies src/api src/report src/cli tests bench)
  add_subdirectory(${folder})
endforeach()
