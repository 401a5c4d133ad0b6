brownout_llvm_components(llvm_parser_oracle asmparser interpreter)
brownout_tests(parser test_support llvm_parser_oracle)
target_compile_definitions(parser_tests PRIVATE BROWNOUT_COMPILED_DIR="${CMAKE_CURRENT_BINARY_DIR}")

foreach(level O0 O2)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/sensor-${level}.ll)
  add_custom_command(OUTPUT ${output}
                     COMMAND ${BROWNOUT_CLANG} --no-default-config --target=thumbv7m-none-eabi -${level} -g -S -emit-llvm
                             sensor.c -o ${output}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/inputs DEPENDS inputs/sensor.c VERBATIM)
  target_sources(parser_tests PRIVATE ${output})
endforeach()
