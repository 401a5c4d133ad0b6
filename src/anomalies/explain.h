#pragma once

#include "anomalies/hazard_collector.h"
#include "anomalies/rewinder.h"

namespace brownout::anomalies {

/// Looks again at an occurrence, to put names, places and values to it. `failure` is where the replay cuts
/// the power, if not straight after it. Gives nothing if the hazard turns out to be none.
std::optional<Finding> explain(Rewinder& rewinder, Kind kind, const Occurrence& occurrence,
                               std::optional<faults::Point> failure = std::nullopt);

/// A finding with its checkpoint and scenario, for the window that the rewinder has open.
Finding beginFinding(Rewinder& rewinder, Kind kind, faults::Point failure);

/// "line 12", or with the file if that differs from the other site's.
std::string lineOf(const Site& site, const Site& other);

} // namespace brownout::anomalies
