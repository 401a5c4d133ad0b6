#pragma once

#include <string>

namespace brownout::bench {

/// Writes a trace at 1 kHz of a harvester that comes and goes, like a recording of an RFID tag. A higher
/// `pace` does so more often. Returns its path.
std::string writeRecording(int samples, int pace = 1);

} // namespace brownout::bench
