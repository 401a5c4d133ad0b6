find_package(benchmark REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS *.cpp rows/*.cpp)
add_executable(brownout-bench ${sources})
target_link_libraries(brownout-bench PRIVATE brownout_options benchmark::benchmark llvm_support nlohmann_json::nlohmann_json)
target_compile_definitions(brownout-bench PRIVATE
  BROWNOUT_PROGRAM="$<TARGET_FILE:brownout>" BROWNOUT_CLANG="${BROWNOUT_CLANG}" BROWNOUT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
  BROWNOUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BROWNOUT_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(brownout-bench brownout)
if(BROWNOUT_PYTHON)
  target_compile_definitions(brownout-bench PRIVATE BROWNOUT_PYTHON="${Python_EXECUTABLE}")
else()
  target_compile_definitions(brownout-bench PRIVATE BROWNOUT_PYTHON="")
endif()
