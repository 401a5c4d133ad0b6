file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC brownout_api PRIVATE llvm_support)
target_compile_definitions(test_support PRIVATE BROWNOUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
