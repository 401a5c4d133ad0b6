# The headers and the C library that run inside the device, as one bitcode file for each ABI.
set(folder ${PROJECT_BINARY_DIR}/share/brownout/guest)
set(BROWNOUT_GUEST_FOLDER ${folder} PARENT_SCOPE)
file(MAKE_DIRECTORY ${folder}/lib)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h)
file(GLOB sources CONFIGURE_DEPENDS lib/*.c lib/*.h)

set(outputs)
foreach(header ${headers})
  cmake_path(RELATIVE_PATH header OUTPUT_VARIABLE name)
  add_custom_command(OUTPUT ${folder}/${name} COMMAND ${CMAKE_COMMAND} -E copy ${header} ${folder}/${name}
                     DEPENDS ${header} COMMENT "Copying guest ${name}" VERBATIM)
  list(APPEND outputs ${folder}/${name})
endforeach()

# Without -fno-builtin, the loop in strlen would become a call to strlen.
set(flags --no-default-config -nostdlibinc -idirafter ${CMAKE_CURRENT_SOURCE_DIR}/include -std=gnu23 -Wall -Wextra -Os
          -fno-builtin -fno-math-errno -ffp-contract=off -fwrapv -fno-strict-aliasing -fno-vectorize -fno-slp-vectorize
          -fno-unroll-loops -fno-jump-tables -fno-pic -Xclang -disable-lifetime-markers)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  list(APPEND flags -Werror)
endif()

set(abis msp430 thumb thumb-hard-float riscv32 x86_64)
set(triples msp430-none-elf thumbv7m-none-eabi thumbv7em-none-eabihf riscv32-unknown-elf x86_64-unknown-linux-gnu)
foreach(abi triple IN ZIP_LISTS abis triples)
  add_custom_command(OUTPUT ${folder}/lib/${abi}.bc
                     COMMAND ${BROWNOUT_CLANG} --target=${triple} ${flags} -c -emit-llvm
                             ${CMAKE_CURRENT_SOURCE_DIR}/lib/libc.c -o ${folder}/lib/${abi}.bc
                     DEPENDS ${sources} ${headers} COMMENT "Building the guest library for ${abi}" VERBATIM)
  list(APPEND outputs ${folder}/lib/${abi}.bc)
endforeach()

add_custom_target(brownout_guest ALL DEPENDS ${outputs})
