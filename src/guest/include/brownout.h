// What a program says to the simulator.
#pragma once

/// Puts a global in non-volatile memory.
#define NVM __attribute__((section(".NVM")))

/// After a power failure, the program goes on from the last call to this.
void checkpoint(void);
