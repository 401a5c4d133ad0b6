#include "report/energy.h"

#include "report/csv.h"
#include "report/energy_names.h"

#include <fmt/format.h>

namespace brownout::report {

std::string voltageCsv(const energy::SimulationResult& run) {
  std::string text = "time_s,voltage_v,lowest_v,highest_v,saves,failures,restores\r\n";
  for (const energy::Slice& slice : run.waveform)
    text += fmt::format("{:.12g},{:.6g},{:.6g},{:.6g},{},{},{}\r\n", slice.seconds, slice.volts,
                        slice.lowestVolts, slice.highestVolts, slice.saves, slice.failures, slice.restores);
  return text;
}

std::string eventsCsv(const energy::SimulationResult& run) {
  std::string text = "time_s,voltage_v,event,bytes,file,line,function\r\n";
  for (const energy::Event& event : run.events) {
    const faults::SourcePlace& place = run.places[event.place];
    text += fmt::format("{:.12g},{:.6g},{},{},{},{},{}\r\n", event.seconds, event.volts, nameOf(event.kind),
                        event.bytes, csvCell(place.file), place.line, csvCell(place.function));
  }
  return text;
}

std::string csv(const energy::Comparison& comparison) {
  std::string text = "rank,program,source,strategy,capacitor_f,status,outcome,time_s,failures,checkpoints,"
                     "checkpoint_bytes,cycles,reexecuted_cycles,harvested_j,consumed_j";
  for (const energy::Use use : energy::allUses)
    text += fmt::format(",{}_j", nameOf(use));
  text += ",leakage_j,needed_capacitor_f\r\n";
  const std::vector<std::optional<size_t>> ranks = comparison.ranks();
  for (size_t i = 0; i < ranks.size(); ++i) {
    const energy::SimulationResult& row = comparison.rows[i];
    const std::optional<size_t> rank = ranks[i];
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}", rank ? std::to_string(*rank) : "",
                        csvCell(row.program), csvCell(row.source), csvCell(row.strategy), row.farads,
                        nameOf(row.progress), row.verdict ? nameOf(row.verdict->outcome) : "", row.seconds,
                        row.failures, row.checkpoints,
                        knowsCheckpointBytes(row) ? std::to_string(row.checkpointBytes) : "", row.cycles,
                        row.reexecutedCycles, row.energy.harvested, row.energy.consumed());
    for (const energy::Use use : energy::allUses)
      text += fmt::format(",{}", row.energy[use]);
    const double needed = row.obstacle ? row.obstacle->neededFarads : 0;
    text += fmt::format(",{},{}\r\n", row.energy.leaked, needed > 0 ? fmt::format("{:.3g}", needed) : "");
  }
  return text;
}

} // namespace brownout::report
