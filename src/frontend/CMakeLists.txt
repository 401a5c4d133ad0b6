# `parse`: one IR text to the model. It is a library of its own so that the fuzzer needs none of the rest.
file(GLOB reading CONFIGURE_DEPENDS *.cpp)
set(loading bitcode.cpp clang.cpp input.cpp isolate.cpp library.cpp link.cpp llvm_reader.cpp load.cpp tool.cpp triples.cpp)
list(TRANSFORM loading PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(REMOVE_ITEM reading ${loading})
add_library(brownout_reader STATIC ${reading})
target_link_libraries(brownout_reader PUBLIC brownout_options brownout_ir PRIVATE brownout_grammar llvm_support)

# What `load` adds: LLVM's readers and linker, clang with its plugin, and the guest library.
add_subdirectory(pin)
brownout_llvm_components(llvm_linking asmparser bitreader linker)
add_library(brownout_frontend STATIC ${loading})
target_link_libraries(brownout_frontend PUBLIC brownout_reader PRIVATE brownout_grammar llvm_linking)
add_dependencies(brownout_frontend brownout_guest brownout_pin)
set_source_files_properties(load.cpp PROPERTIES COMPILE_DEFINITIONS
                            "BROWNOUT_CLANG=\"${BROWNOUT_CLANG}\";BROWNOUT_GUEST_FOLDER=\"${BROWNOUT_GUEST_FOLDER}\"")
find_program(BROWNOUT_LLVM_DIS llvm-dis PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
set_source_files_properties(bitcode.cpp PROPERTIES COMPILE_DEFINITIONS "BROWNOUT_LLVM_DIS=\"${BROWNOUT_LLVM_DIS}\"")
