brownout_llvm_components(llvm_device_back_ends bitreader msp430codegen msp430asmparser armcodegen armasmparser)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(brownout_llvm_lower ${sources} ../transfer.cpp)
target_link_libraries(brownout_llvm_lower PRIVATE brownout_options llvm_device_back_ends)
set_target_properties(brownout_llvm_lower PROPERTIES OUTPUT_NAME llvm-lower
                                                     RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/share/brownout)
