brownout_layer(frontend brownout_ir PRIVATE brownout_grammar llvm_support)

# What `load` adds: LLVM's readers and linker, clang with its plugin, and the guest library.
add_subdirectory(pin)
brownout_llvm_components(llvm_linking asmparser bitreader linker)
target_link_libraries(brownout_frontend PRIVATE llvm_linking)
add_dependencies(brownout_frontend brownout_guest brownout_pin)
set_source_files_properties(load.cpp PROPERTIES COMPILE_DEFINITIONS
                            "BROWNOUT_CLANG=\"${BROWNOUT_CLANG}\";BROWNOUT_GUEST_FOLDER=\"${BROWNOUT_GUEST_FOLDER}\"")
