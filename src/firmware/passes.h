// The parts of `adapt`. All throw Error.
#pragma once

#include "firmware/firmware.h"
#include "transform/builder.h"
#include "transform/symbols.h"

namespace brownout::firmware {

// The passes are written in these terms.
using transform::addressOf;
using transform::Builder;
using transform::calledSymbol;
using transform::declare;
using transform::findDefinition;
using transform::findFunction;
using transform::integer;
using transform::Operand;
using transform::pointerTo;
using transform::rewriteInstructions;
using transform::startBody;
using transform::zero;

void stubFunction(ir::Module& module, const Stub& stub);
void replaceFunction(ir::Module& module, const Replacement& replacement, const frontend::Options& compiler,
                     const machine::Options& machine);

/// Task dispatch, jumps and byte swaps in inline assembly.
void translateAssembly(ir::Module& module);

/// The machine saves and restores in place of Mementos, and of DINO, which is built on it.
void standInForMementos(ir::Module& module);
void addBootRoutine(ir::Module& module, const std::vector<std::string>& functions);

/// On msp430 the simulator's own layout fills the address space, so memory at a fixed address would be some
/// other variable's.
void relocateFixedMemory(ir::Module& module);

/// Has the guest library look at a DMA channel after each write to its control register.
void startTransfers(ir::Module& module, const frontend::Options& compiler);

/// Makes a function of each register that is declared as an input or an output, and calls it at each access.
void declareRegisters(ir::Module& module, const machine::Options& machine);

} // namespace brownout::firmware
