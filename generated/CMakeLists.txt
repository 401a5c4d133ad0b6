# ANTLR's output for grammar/LlvmIr.g4. It is committed so that building needs no Java.
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)

add_library(brownout_grammar STATIC LlvmIrLexer.cpp LlvmIrParser.cpp)
target_include_directories(brownout_grammar SYSTEM PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${ANTLR_INCLUDE_DIR})
target_compile_definitions(brownout_grammar PUBLIC ANTLR4CPP_STATIC)
target_compile_options(brownout_grammar PRIVATE -w)
target_link_libraries(brownout_grammar PUBLIC ${ANTLR_LIBRARY} Threads::Threads)

add_custom_target(regenerate-parser
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-generated --update
  COMMENT "Refreshing generated/ from grammar/"
  VERBATIM)
