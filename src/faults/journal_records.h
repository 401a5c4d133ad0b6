// The journal's records as CBOR, which unlike JSON holds any bytes that a program prints.
#pragma once

#include "faults/journal.h"

#include <string>
#include <string_view>

namespace brownout::faults {

std::string encodeHeader(const CampaignHeader& header);
std::string encodePart(uint64_t part, const Tally& tally);

/// These throw Error.
CampaignHeader decodeHeader(std::string_view bytes);
std::pair<uint64_t, Tally> decodePart(std::string_view bytes);

} // namespace brownout::faults
