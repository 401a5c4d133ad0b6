// A campaign folder's one file, to which each finished part is appended. docs/campaigns.md gives the format.
#pragma once

#include "faults/tally.h"

#include <filesystem>
#include <functional>

namespace brownout::faults {

/// All that a result needs beside its tallies.
struct CampaignHeader {
  Digest fingerprint; ///< Of the program and of the options that decide the result, the shard aside.
  uint64_t parts = 0; ///< In all shards together.
  SweepResult blank;  ///< With nothing counted yet.
  bool choseStepLimit = false;
};

class Journal {
public:
  using PartReader = std::function<void(uint64_t part, const Tally& tally)>;

  /// Opens a campaign's journal to go on with it, or begins one, and hands over the parts that it holds.
  /// Throws Error if the folder holds another campaign or is in use.
  Journal(const std::filesystem::path& folder, const CampaignHeader& header, const PartReader& onPart);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Throws Error if it cannot, and then the parts before are as they were.
  void append(uint64_t part, const Tally& tally);

  /// Changes nothing. Throws Error.
  static void read(const std::filesystem::path& folder,
                   const std::function<void(const CampaignHeader&)>& onHeader, const PartReader& onPart);

private:
  void write(std::string_view bytes);

  std::filesystem::path path_;
  int file_ = -1;
  uint64_t size_ = 0;
};

} // namespace brownout::faults
