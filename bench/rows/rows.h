// Each adds its rows to the table, and registers their cases.
#pragma once

#include "bench/table.h"

namespace brownout::bench {

// The part `speed`.
void addAgainstNative(Table& table);
void addSimulate(Table& table);
void addEngines(Table& table);
void addLoading(Table& table);
void addPython(Table& table);

// The part `campaigns`.
void addVariants(Table& table);
void addCampaigns(Table& table);
void addEnergy(Table& table);

// The part `scaling`.
void addScaling(Table& table);

} // namespace brownout::bench
