#include "history/replay/replay.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "base/fs/background_line_sink.h"
#include "history/replay/bounded_lines.h"

namespace wi {
namespace {

class Folding : public EventReader {
 public:
  Folding(const Agent& agent, const Path& log, const Bookmark& start, const ReadOptions& options = {})
      : EventReader(agent, log, start.decoder_state, options.depth), fold(start.fold), wanted_(options) {}

  bool wants_more() const override { return !fold.about.refusal; }

  Bookmark leave_bookmark(std::uint64_t offset) && {
    fold.take_records();
    if (wanted_.depth == ReadDepth::Skim) fold.hand_off = {};  // it is of no use there, and large
    return {offset, decoder_state(), std::move(fold)};
  }

  SessionFold fold;

 private:
  void take(const Event& event) override {
    fold.apply(event);
    if (!wanted_.calls) fold.calls.finished.clear();
    if (!wanted_.tool_uses) fold.tool_uses.finished.clear();
  }

  ReadOptions wanted_;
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

EventReader::EventReader(const Agent& agent, const Path& log, const std::string& decoder_state,
                         ReadDepth depth)
    : compression_(compression_of(log)), decoder_(agent.decoder(log, decoder_state, depth)) {}

ReadEnd EventReader::read(const InputFile& file, LogPosition from, std::uint64_t until) {
  from_ = from;
  next_ = {from.offset};
  return read_bounded_lines(file, compression_, {from.offset, until}, *this);
}

ReadEnd EventReader::read_through(const InputFile& file, std::uint64_t offset) {
  if (compression_ == Compression::None) return read(file, {offset});
  from_ = next_ = {offset};
  BackgroundLineSink relay(*this);
  const ReadEnd end = read_bounded_lines(file, compression_, {offset}, relay);
  relay.flush();
  return end;
}

void EventReader::line(std::string_view text, std::uint64_t offset) {
  if (offset != next_.offset) next_ = {offset};
  const LogPosition position = next_;
  ++next_.lines_before;
  const bool is_before_start = offset == from_.offset && position.lines_before < from_.lines_before;
  if (is_before_start || !wants_more()) return;

  events_.clear();
  decoder_->decode(text, offset, events_);
  for (Event& event : events_) {
    event.position = position;
    if (wants_more()) take(event);
  }
}

void EventReader::damage(Warning warning) {
  if (wants_more()) take({.what = event::Damaged{std::move(warning)}});
}

Replay replay(const Agent& agent, const Path& log, const InputFile& file, const Bookmark& start,
              const ReadOptions& options) {
  Folding folding(agent, log, start, options);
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
    Folding settled(agent, log, start, {.depth = options.depth});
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
