# A plugin that clang loads, so it takes LLVM's symbols from clang and links nothing.
add_library(brownout_pin MODULE plugin.cpp)
target_include_directories(brownout_pin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(brownout_pin PRIVATE -Wall -Wextra -fno-rtti -fno-exceptions -fno-sanitize=all)
target_link_options(brownout_pin PRIVATE -fno-sanitize=all)
set_target_properties(brownout_pin PROPERTIES PREFIX "" OUTPUT_NAME pin LIBRARY_OUTPUT_DIRECTORY ${BROWNOUT_GUEST_FOLDER})
