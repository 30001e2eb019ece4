#include "history/replay.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "base/lines.h"

namespace wi {
namespace {

Compression compression_of(const Path& log) {
  return log.extension() == ".zstd" || log.extension() == ".zst" ? Compression::Zstd : Compression::None;
}

/// Lines in, through the decoder, into the folds.
class Folding : public LineSink {
 public:
  Folding(const Agent& agent, const Path& log, const Bookmark& start)
      : fold(start.fold), decoder_(agent.decoder(log, start.decoder_state)) {}

  void line(std::string_view text, std::uint64_t offset) override {
    if (fold.about.refusal) return;
    events_.clear();
    decoder_->decode(text, offset, events_);
    for (const Event& event : events_) fold.apply(event);
  }

  void damage(Warning warning) override { fold.apply({.what = event::Damaged{std::move(warning)}}); }

  bool wants_more() const override { return !fold.about.refusal; }

  Bookmark leave_bookmark(std::uint64_t offset) && {
    fold.outline.finished.clear();
    return {offset, decoder_->save(), std::move(fold)};
  }

  SessionFold fold;

 private:
  std::unique_ptr<Decoder> decoder_;
  std::vector<Event> events_;
};

class FoldingFirstLine final : public Folding {
 public:
  using Folding::Folding;

  bool wants_more() const override { return !fold.about.start && fold.about.damage.empty(); }
};

Warning torn_tail(std::uint64_t offset) {
  return {"torn-tail", fmt::format("The log ends in an unfinished write, after byte {}: the agent is writing "
                                   "it now, or was stopped while it did.",
                                   offset)};
}

}  // namespace

Replay replay(const Agent& agent, const Path& log, const InputFile& file, const Bookmark& start) {
  Folding folding(agent, log, start);
  const ReadEnd end = read_lines(file, compression_of(log), {.from = start.offset}, folding);

  Replay result{.summary = folding.fold.summary(), .entries = folding.fold.outline.take_entries()};
  AboutFold& about = result.summary.about;
  if (!about.refusal && end.is_torn) about.damage.push_back(torn_tail(end.settled));
  if (!about.refusal && !about.start && !about.updated_at) {
    about.refusal = {"unreadable-log",
                     "Nothing in the log can be read: it is empty, damaged, not a log, or compressed but not "
                     "named *.zstd."};
  }
  if (about.refusal) return result;

  if (end.overran) {
    // The folds have seen lines that may yet be taken back. That is rare, so reading again is cheaper than
    // keeping a copy of the folds at every frame.
    Folding settled(agent, log, start);
    read_lines(file, compression_of(log), {.from = start.offset, .until = end.settled}, settled);
    result.bookmark = std::move(settled).leave_bookmark(end.settled);
  } else {
    result.bookmark = std::move(folding).leave_bookmark(end.settled);
  }
  return result;
}

std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log) {
  try {
    FoldingFirstLine folding(agent, log, {});
    read_lines(InputFile(log), compression_of(log), {}, folding);
    return folding.fold.about.start;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace wi
