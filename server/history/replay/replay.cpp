#include "history/replay/replay.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>
#include <variant>

#include "history/replay/event_reader.h"

namespace wi {
namespace {

class FoldingReader : public EventReader {
 public:
  enum class OnRewind : std::uint8_t { Stop, ReadOn };

  FoldingReader(const OpenLog& log, const Bookmark& start, const ReadOptions& options = {},
                OnRewind on_rewind = OnRewind::ReadOn)
      : EventReader(log, start.fold.undone_lines, start.decoder_state, options.depth),
        fold(start.fold),
        options_(options),
        on_rewind_(on_rewind) {}

  bool wants_more() const override {
    return !fold.about.unreadable_reason && !has_stopped_at_rewind && !lacks_items;
  }

  Bookmark into_bookmark(LogPosition position) && {
    fold.take_records();
    // The hand-off is large, and nothing that skims uses it.
    if (options_.depth == ReadDepth::Skim) fold.hand_off = {};
    return {position, decoder().save(), std::move(fold)};
  }

  SessionFold fold;
  bool has_stopped_at_rewind = false;
  bool lacks_items = false;  ///< True if it stopped at an event that needs the window's omitted items.

 private:
  void take(const Event& event) override {
    has_stopped_at_rewind =
        on_rewind_ == OnRewind::Stop && std::holds_alternative<event::Rewound>(event.what);
    lacks_items = lacks_items || fold.context.needs_omitted_items(event);
    fold.apply(event);
    if (!options_.calls) fold.calls.finished.clear();
    if (!options_.tool_uses) fold.tool_uses.finished.clear();
    if (!options_.intervals) fold.intervals.finished.clear();
  }

  ReadOptions options_;
  OnRewind on_rewind_;
};

UndoneLines find_undone_lines(const OpenLog& log) {
  struct DecodingReader final : EventReader {
    using EventReader::EventReader;
    void take(const Event& /*event*/) override {}
  };
  DecodingReader reader(log, {}, "", ReadDepth::Rewinds);
  reader.read_to_end({});
  return reader.decoder().undone_lines();
}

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

enum class Obstacle : std::uint8_t { Rewind, OmittedItems };
using Attempt = std::variant<Replay, Obstacle>;

Attempt replay_once(const OpenLog& log, const Bookmark& start, const ReadOptions& options,
                    FoldingReader::OnRewind on_rewind) {
  FoldingReader reader(log, start, options, on_rewind);
  const ReadEnd end = reader.read_to_end(start.position);
  if (reader.has_stopped_at_rewind) return Obstacle::Rewind;
  // If unsettled lines have cleared the window, the new bookmark must hold the earlier items itself.
  const bool is_cleared =
      reader.fold.context.content.omitted_count != start.fold.context.content.omitted_count;
  if (reader.lacks_items || (end.overran && is_cleared)) return Obstacle::OmittedItems;

  Replay result{.summary = reader.fold.summary(), .records = reader.fold.take_records()};
  AboutFold& about = result.summary.about;
  if (!about.unreadable_reason && end.is_torn) about.damage.push_back(torn_tail(end.settled));
  const bool is_just_empty = log.agent.traits().may_log_be_empty && reader.fold.about.damage.empty();
  if (!about.unreadable_reason && !about.start && !about.updated_at && !is_just_empty) {
    about.unreadable_reason = {
        "unreadable-log",
        "Nothing in the log can be read: it is empty, damaged, not a log, or compressed but not "
        "named *.zstd."};
  }
  if (about.unreadable_reason) return result;

  const LogPosition settled_end{std::ssize(log.earlier), end.settled};
  if (end.overran) {
    // The folds have seen lines that may yet be taken back. That is rare, so reading again is cheaper than
    // keeping a copy of the folds at every frame.
    FoldingReader settled(log, start, {.depth = options.depth});
    settled.read(start.position, end.settled);
    result.has_unsettled_lines = true;
    result.bookmark = std::move(settled).into_bookmark(settled_end);
  } else {
    result.bookmark = std::move(reader).into_bookmark(settled_end);
  }
  return result;
}

Attempt replay_past_rewinds(const OpenLog& log, const Bookmark& start, const ReadOptions& options) {
  using enum FoldingReader::OnRewind;
  Attempt attempt = replay_once(log, start, options, Stop);
  const Obstacle* const obstacle = std::get_if<Obstacle>(&attempt);
  if (obstacle == nullptr || *obstacle != Obstacle::Rewind) return attempt;

  Bookmark first_line;
  first_line.fold.undone_lines = find_undone_lines(log);
  const bool must_start_over = first_line.fold.undone_lines != start.fold.undone_lines;
  attempt = replay_once(log, must_start_over ? first_line : start, options, ReadOn);
  if (auto* const result = std::get_if<Replay>(&attempt)) result->has_started_over = must_start_over;
  return attempt;
}

}  // namespace

Replay replay(const OpenLog& log, const Bookmark& start, const ReadOptions& options,
              const OmittedItemLoader& load_omitted) {
  Attempt attempt = replay_past_rewinds(log, start, options);
  if (auto* const result = std::get_if<Replay>(&attempt)) return std::move(*result);

  Bookmark whole;
  if (load_omitted) {
    whole = start;
    whole.fold.context.restore_items(load_omitted());
  }
  Replay result = std::get<Replay>(replay_past_rewinds(log, whole, options));
  result.has_started_over = result.has_started_over || !load_omitted;
  return result;
}

Warning unreadable_log(const std::system_error& error) {
  return {"unreadable-log", fmt::format("Cannot read {}.", error.what())};
}

std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log) {
  try {
    const OpenLog open_log(agent, log);
    SessionStartReader reader(open_log, {});
    reader.read();
    return reader.fold.about.start;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace wi
