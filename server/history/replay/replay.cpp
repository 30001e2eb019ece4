#include "history/replay/replay.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "history/replay/event_reader.h"

namespace wi {
namespace {

class FoldingReader : public EventReader {
 public:
  FoldingReader(const Agent& agent, const Path& log, const Bookmark& start, const ReadOptions& options = {})
      : EventReader(agent, log, start.decoder_state, options.depth), fold(start.fold), options_(options) {}

  bool wants_more() const override { return !fold.about.unreadable_reason; }

  Bookmark into_bookmark(std::uint64_t offset) && {
    fold.take_records();
    // The hand-off is large, and nothing that skims uses it.
    if (options_.depth == ReadDepth::Skim) fold.hand_off = {};
    return {offset, decoder_state(), std::move(fold)};
  }

  SessionFold fold;

 private:
  void take(const Event& event) override {
    fold.apply(event);
    if (!options_.calls) fold.calls.finished.clear();
    if (!options_.tool_uses) fold.tool_uses.finished.clear();
  }

  ReadOptions options_;
};

class SessionStartReader final : public FoldingReader {
 public:
  using FoldingReader::FoldingReader;

  /// The search for the session's start ends after this many damaged lines.
  static constexpr std::size_t kMaxDamagedLines = 3;

  bool wants_more() const override {
    return (!fold.about.start || fold.about.start->is_provisional) &&
           fold.about.damage.size() < kMaxDamagedLines;
  }
};

Warning torn_tail(std::uint64_t offset) {
  return {"torn-tail", fmt::format("The log ends in an unfinished write, after byte {}: the agent is writing "
                                   "it now, or was stopped while it did.",
                                   offset)};
}

}  // namespace

Replay replay(const Agent& agent, const Path& log, const InputFile& file, const Bookmark& start,
              const ReadOptions& options) {
  FoldingReader reader(agent, log, start, options);
  const ReadEnd end = reader.read_to_end(file, start.offset);

  Replay result{.summary = reader.fold.summary(), .records = reader.fold.take_records()};
  AboutFold& about = result.summary.about;
  if (!about.unreadable_reason && end.is_torn) about.damage.push_back(torn_tail(end.settled));
  const bool is_just_empty = agent.traits().may_log_be_empty && reader.fold.about.damage.empty();
  if (!about.unreadable_reason && !about.start && !about.updated_at && !is_just_empty) {
    about.unreadable_reason = {
        "unreadable-log",
        "Nothing in the log can be read: it is empty, damaged, not a log, or compressed but not "
        "named *.zstd."};
  }
  if (about.unreadable_reason) return result;

  if (end.overran) {
    // The folds have seen lines that may yet be taken back. That is rare, so reading again is cheaper than
    // keeping a copy of the folds at every frame.
    FoldingReader settled(agent, log, start, {.depth = options.depth});
    settled.read(file, {start.offset}, end.settled);
    result.bookmark = std::move(settled).into_bookmark(end.settled);
  } else {
    result.bookmark = std::move(reader).into_bookmark(end.settled);
  }
  return result;
}

Warning unreadable_log(const std::system_error& error) {
  return {"unreadable-log", fmt::format("Cannot read {}.", error.what())};
}

std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log) {
  try {
    SessionStartReader reader(agent, log, {});
    reader.read(agent.open_log(log));
    return reader.fold.about.start;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace wi
