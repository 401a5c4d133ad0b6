// Results as JSON text. docs/json.md describes the fields.
#pragma once

#include "api/brownout.h"
#include "report/text.h"

#include <string>

namespace brownout::report {

std::string json(const faults::RunResult& run);
std::string json(const faults::SweepResult& sweep);
std::string json(const anomalies::CheckResult& check);
std::string json(const faults::DifftestResult& difftest);

/// SARIF 2.1.0.
std::string sarif(const anomalies::CheckResult& check, const Invocation& invocation);

} // namespace brownout::report
