// Ratchet's placement. A forward data flow carries what has been read since the last site, and a site goes
// just before the first write that may overlap any of it. That is the greedy hitting set, which on a straight
// line is the smallest. Loops are done from the inside out, and a read from outside a loop is cut off before
// the loop is entered. Functions are done before their callers, which see a summary.
#include "ir/control_flow.h"
#include "strategies/accesses.h"
#include "strategies/aliasing.h"
#include "strategies/editing.h"
#include "strategies/placements.h"
#include "strategies/points_to.h"
#include "strategies/single_steps.h"

#include <algorithm>

namespace brownout::strategies {
namespace {

using ir::BlockId;
using ir::Opcode;
using machine::Service;
using Locations = llvm::SparseBitVector<>;

/// A write is taken to overlap what was read, rather than ask LLVM more often than this. It keeps time
/// linear.
constexpr unsigned maxQuestions = 64;

/// What a call of a function looks like from outside.
struct Summary {
  Objects writtenFirst; ///< Before any site.
  Objects readLast;     ///< After the last site.
  bool mayMeetSite = true;
  bool mayReturnWithoutSite = true;
};

struct Program {
  const CallGraph& graph;
  const PointsTo& pointsTo;
  const LlvmView& view;
  std::vector<std::optional<Summary>> summaries; ///< By function.
  /// Until a function is done, it may do anything.
  Summary anything{pointsTo.everything(), pointsTo.everything()};

  [[nodiscard]] const Summary& summaryOf(uint32_t function) const {
    return summaries[function] ? *summaries[function] : anything;
  }
};

class Cutter {
public:
  Cutter(const Program& program, const ir::Function& function)
      : program_(program), function_(function), flow_(function), aliasing_(program.view, function),
        steps_(function.blocks.size()), arriving_(function.blocks.size()), rank_(function.blocks.size()),
        region_(function.blocks.size()), entryWrites_(function.blocks.size()) {
    Objects unusedStack;
    unusedStack.set(program.pointsTo.unusedStack());
    unusedStack_ = addLocation(unusedStack);
    for (uint32_t rank = 0; const BlockId block : flow_.order) {
      rank_[block] = rank++;
      for (const ir::Instruction& instruction : function.blocks[block].instructions)
        steps_[block].push_back(stepOf(instruction));
    }
    indexByObject();
    cutWhereTheRunComesFromElsewhere();
    for (const std::vector<BlockId>& loop : aliasing_.loops)
      cutWithin(loop);
    cutWithin(flow_.order);
  }

  [[nodiscard]] std::set<Position> sites() const {
    std::set<Position> found;
    for (const BlockId block : flow_.order)
      for (uint32_t index = 0; index < steps_[block].size(); ++index)
        if (steps_[block][index].followsSite)
          found.emplace(block, index);
    return found;
  }

  [[nodiscard]] Summary summary() const {
    Summary summary{objectsIn(entryWrites_[0]), objectsIn(readAtReturn_), false, returnsWithoutSite_};
    for (const std::vector<Step>& steps : steps_)
      summary.mayMeetSite |=
          std::ranges::any_of(steps, [](const Step& each) { return each.followsSite || each.mayMeetSite; });
    // A replay from inside needs the frame and its return address, and the next call would overwrite them.
    if (summary.mayMeetSite || summary.readLast.intersects(program_.pointsTo.localsOf(function_)))
      summary.readLast.set(program_.pointsTo.unusedStack());
    return summary;
  }

private:
  struct Location {
    Objects objects;
    std::optional<Aliasing::Place> place;
  };

  /// An instruction writes, may then meet a site in its callee, and reads last.
  struct Step {
    llvm::SmallVector<uint32_t, 1> writes;
    llvm::SmallVector<uint32_t, 1> reads;
    bool mayMeetSite = false;
    bool mustMeetSite = false;
    bool followsSite = false;
  };

  /// Since the last site.
  struct Window {
    Locations mayHaveRead;
    Locations hasWritten; ///< A replay writes these again before it reads them.
  };

  uint32_t addLocation(const Objects& objects, std::optional<Aliasing::Place> place = std::nullopt) {
    const uint32_t location =
        place ? byPlace_.try_emplace(place->number, locations_.size()).first->second : locations_.size();
    if (location == locations_.size())
      locations_.push_back({{}, place});
    locations_[location].objects |= objects;
    return location;
  }

  /// Leaves out what the function never writes. A callee that it shares with many others may read far more.
  void indexByObject() {
    Objects written;
    for (const std::vector<Step>& steps : steps_)
      for (const Step& step : steps)
        for (const uint32_t write : step.writes)
          written |= locations_[write].objects;
    for (uint32_t location = 0; location < locations_.size(); ++location)
      for (const uint32_t object : locations_[location].objects& written)
        byObject_[object].set(location);
  }

  Step stepOf(const ir::Instruction& instruction) {
    Step step;
    // The store in front of an update has written its bytes first.
    if (instruction.opcode == Opcode::AtomicRmw || instruction.opcode == Opcode::CmpXchg)
      return step;
    for (const Access access : accessesOf(instruction, program_.graph))
      if (const Objects objects = program_.pointsTo.of(function_, access.pointer);
          !objects.empty() && !(access.isWrite && instruction.opcode == Opcode::VaArg))
        (access.isWrite ? step.writes : step.reads)
            .push_back(addLocation(objects, aliasing_.placeOf(instruction)));
    if (instruction.opcode == Opcode::Alloca || program_.graph.mayCall(instruction, Service::Body))
      step.writes.push_back(unusedStack_);
    if (program_.graph.mayCall(instruction, Service::RestoreStack))
      step.reads.push_back(unusedStack_);

    const std::span<const uint32_t> targets = program_.graph.targets(instruction);
    step.mustMeetSite = !targets.empty();
    for (const uint32_t target : targets) {
      const Summary& summary = program_.summaryOf(target);
      const bool runs = program_.graph.runs(target);
      step.mustMeetSite &= runs && !summary.mayReturnWithoutSite;
      if (!runs)
        continue;
      step.mayMeetSite |= summary.mayMeetSite;
      const auto [found, isNew] = byCallee_.try_emplace(target);
      if (isNew)
        found->second = {addLocation(summary.writtenFirst), addLocation(summary.readLast)};
      step.writes.push_back(found->second.first);
      step.reads.push_back(found->second.second);
    }
    return step;
  }

  void cutWhereTheRunComesFromElsewhere() {
    const CallGraph& graph = program_.graph;
    // A call that copies its arguments reads and writes in one step.
    const bool takesCopies =
        function_.type->variadic ||
        std::ranges::any_of(function_.parameters, [](const auto& each) { return each.byValue != nullptr; });
    if (takesCopies || llvm::is_contained(graph.startUp, function_.index) ||
        llvm::is_contained(graph.shutDown, function_.index))
      steps_[0][startOf(function_).second].followsSite = true;
    for (const BlockId block : flow_.order)
      for (size_t i = 0; const ir::Instruction& instruction : function_.blocks[block].instructions) {
        steps_[block][i++].followsSite |= graph.mayCall(instruction, Service::Dispatch);
        if (graph.mayCall(instruction, Service::SetJump))
          steps_[block][i].followsSite = true;
      }
  }

  /// Cuts every path from a read to a write that stays within a loop or the function. Its first block is its
  /// entry.
  void cutWithin(std::vector<BlockId> blocks) {
    const BlockId entry = blocks.front();
    std::ranges::sort(blocks, {}, [&](BlockId block) { return rank_[block]; });
    ++regionNumber_;
    for (const BlockId block : blocks) {
      region_[block] = regionNumber_;
      arriving_[block].reset();
    }
    arriving_[entry].emplace();
    readAtReturn_.clear();
    for (bool changed = true; std::exchange(changed, false);)
      for (const BlockId block : blocks)
        changed |= pass(block);
    findEntryWrites(entry);
  }

  /// Returns whether anything changed for a block that this round has been through.
  bool pass(BlockId block) {
    Window window = *arriving_[block];
    const ir::Instruction& terminator = function_.blocks[block].instructions.back();
    for (Step& step : steps_[block]) {
      step.followsSite = step.followsSite || overwritesAny(step.writes, window);
      if (&step == &steps_[block].back())
        for (const BlockId next : terminator.blocks)
          if (region_[next] == regionNumber_ && rank_[next] > rank_[block])
            step.followsSite = step.followsSite || overwritesAny(entryWrites_[next], window);
      take(step, window);
    }
    if (terminator.opcode == Opcode::Ret)
      readAtReturn_ |= window.mayHaveRead;

    bool changed = false;
    for (const BlockId next : terminator.blocks) {
      if (region_[next] != regionNumber_)
        continue;
      if (!arriving_[next]) {
        arriving_[next] = window;
        continue;
      }
      const bool readMore = arriving_[next]->mayHaveRead |= window.mayHaveRead;
      const bool wroteLess = arriving_[next]->hasWritten &= window.hasWritten;
      changed |= (readMore || wroteLess) && rank_[next] <= rank_[block];
    }
    return changed;
  }

  void take(const Step& step, Window& window) const {
    if (step.followsSite)
      window = {};
    for (const uint32_t write : step.writes)
      if (locations_[write].place && locations_[write].place->isFixed)
        window.hasWritten.set(write);
    if (step.mayMeetSite)
      window.hasWritten.clear();
    if (step.mustMeetSite)
      window.mayHaveRead.clear();
    for (const uint32_t read : step.reads)
      if (!window.hasWritten.test(read))
        window.mayHaveRead.set(read);
  }

  bool overwritesAny(const auto& writes, const Window& window) {
    if (window.mayHaveRead.empty())
      return false;
    for (const uint32_t write : writes)
      if (!window.hasWritten.test(write) && overwrites(locations_[write], window.mayHaveRead))
        return true;
    return false;
  }

  bool overwrites(const Location& write, const Locations& reads) {
    Locations rivals;
    for (const uint32_t object : write.objects)
      rivals |= byObject_[object] & reads;
    unsigned questions = 0;
    for (const uint32_t rival : rivals)
      if (const std::optional<Aliasing::Place>& read = locations_[rival].place;
          !read || !write.place || ++questions > maxQuestions || aliasing_.mayOverlap(*read, *write.place))
        return true;
    return false;
  }

  void findEntryWrites(BlockId entry) {
    llvm::DenseSet<BlockId> seen{entry};
    for (std::vector<BlockId> work{entry}; !work.empty();) {
      const BlockId block = work.back();
      work.pop_back();
      const auto ends = [&](const Step& step) {
        if (!step.followsSite)
          for (const uint32_t write : step.writes)
            entryWrites_[entry].set(write);
        return step.followsSite || step.mustMeetSite;
      };
      if (std::ranges::any_of(steps_[block], ends))
        continue;
      const ir::Instruction& terminator = function_.blocks[block].instructions.back();
      returnsWithoutSite_ |= terminator.opcode == Opcode::Ret;
      for (const BlockId next : terminator.blocks)
        if (region_[next] == regionNumber_ && seen.insert(next).second)
          work.push_back(next);
    }
  }

  [[nodiscard]] Objects objectsIn(const Locations& locations) const {
    Objects objects;
    for (const uint32_t location : locations)
      objects |= locations_[location].objects;
    return objects;
  }

  const Program& program_;
  const ir::Function& function_;
  const ir::ControlFlow flow_;
  Aliasing aliasing_;

  std::vector<Location> locations_;
  llvm::DenseMap<uint32_t, uint32_t> byPlace_;
  llvm::DenseMap<uint32_t, std::pair<uint32_t, uint32_t>>
      byCallee_; ///< What it writes first, and reads last.
  std::unordered_map<uint32_t, Locations> byObject_;
  uint32_t unusedStack_ = 0;

  // By block.
  std::vector<std::vector<Step>> steps_;
  std::vector<std::optional<Window>> arriving_;
  std::vector<uint32_t> rank_;
  std::vector<uint32_t> region_;       ///< The last that it was part of.
  std::vector<Locations> entryWrites_; ///< Of the region that it begins: those that may come before any site.

  uint32_t regionNumber_ = 0;
  Locations readAtReturn_;
  bool returnsWithoutSite_ = false;
};

} // namespace

void placeAtWriteAfterReads(const Subject& subject) {
  splitSingleSteps(subject);
  ir::Module& module = subject.module;
  const CallGraph graph(module, subject.options);
  const PointsTo pointsTo(module, graph);
  const LlvmView view(module);
  Program program{graph, pointsTo, view, std::vector<std::optional<Summary>>(module.functions.size())};
  std::vector<std::set<Position>> sites(module.functions.size());
  for (const uint32_t function : graph.bottomUp()) {
    const Cutter cutter(program, module.functions[function]);
    sites[function] = cutter.sites();
    program.summaries[function] = cutter.summary();
  }
  for (const uint32_t function : graph.bottomUp())
    insertSites(module, module.functions[function], sites[function]);
}

} // namespace brownout::strategies
