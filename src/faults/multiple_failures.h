#pragma once

#include "faults/worker.h"

#include <memory>

namespace brownout::faults {

/// For up to several power failures in a run, the first of them in the part. Each recovered run is swept in
/// its turn, once for each distinct state and history.
std::unique_ptr<Worker> makeMultipleFailureWorker(Campaign& campaign);

} // namespace brownout::faults
