#include "history/replay.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "history/event_reader.h"

namespace wi {
namespace {

class Folding : public EventReader {
 public:
  Folding(const Agent& agent, const Path& log, const Bookmark& start, const Wanted& wanted = {})
      : EventReader(agent, log, start.decoder_state, wanted.depth), fold(start.fold), wanted_(wanted) {}

  bool wants_more() const override { return !fold.about.refusal; }

  Bookmark leave_bookmark(std::uint64_t offset) && {
    fold.take_records();
    if (wanted_.depth == Depth::Skim) fold.thread = {};  // it is of no use there, and large
    return {offset, decoder_state(), std::move(fold)};
  }

  SessionFold fold;

 private:
  void take(const Event& event) override {
    fold.apply(event);
    if (!wanted_.calls) fold.calls.finished.clear();
    if (!wanted_.tool_uses) fold.tool_uses.finished.clear();
  }

  Wanted wanted_;
};

class FoldingFirstLine final : public Folding {
 public:
  using Folding::Folding;

  /// How many damaged lines it reads past.
  static constexpr std::size_t kPatience = 3;

  bool wants_more() const override {
    return (!fold.about.start || fold.about.start->is_provisional) && fold.about.damage.size() < kPatience;
  }
};

Warning torn_tail(std::uint64_t offset) {
  return {"torn-tail", fmt::format("The log ends in an unfinished write, after byte {}: the agent is writing "
                                   "it now, or was stopped while it did.",
                                   offset)};
}

}  // namespace

Replay replay(const Agent& agent, const Path& log, const InputFile& file, const Bookmark& start,
              const Wanted& wanted) {
  Folding folding(agent, log, start, wanted);
  const ReadEnd end = folding.read_through(file, start.offset);

  Replay result{.summary = folding.fold.summary(), .records = folding.fold.take_records()};
  AboutFold& about = result.summary.about;
  if (!about.refusal && end.is_torn) about.damage.push_back(torn_tail(end.settled));
  const bool is_just_empty = agent.traits().may_log_be_empty && folding.fold.about.damage.empty();
  if (!about.refusal && !about.start && !about.updated_at && !is_just_empty) {
    about.refusal = {"unreadable-log",
                     "Nothing in the log can be read: it is empty, damaged, not a log, or compressed but not "
                     "named *.zstd."};
  }
  if (about.refusal) return result;

  if (end.overran) {
    // The folds have seen lines that may yet be taken back. That is rare, so reading again is cheaper than
    // keeping a copy of the folds at every frame.
    Folding settled(agent, log, start, {.depth = wanted.depth});
    settled.read(file, {start.offset}, end.settled);
    result.bookmark = std::move(settled).leave_bookmark(end.settled);
  } else {
    result.bookmark = std::move(folding).leave_bookmark(end.settled);
  }
  return result;
}

Warning unreadable_log(const std::system_error& error) {
  return {"unreadable-log", fmt::format("Cannot read {}.", error.what())};
}

std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log) {
  try {
    FoldingFirstLine folding(agent, log, {});
    folding.read(agent.open_log(log));
    return folding.fold.about.start;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace wi
