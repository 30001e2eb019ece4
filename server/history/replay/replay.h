#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "agents/agent.h"
#include "base/fs/lines.h"
#include "history/replay/read_options.h"
#include "session/session_fold.h"

namespace wi {

/// Lines in, through an agent's decoder, events out.
class EventReader : public LineSink {
 public:
  /// `decoder_state` is as for `Agent::decoder`.
  EventReader(const Agent& agent, const Path& log, const std::string& decoder_state, ReadDepth depth);

  ReadEnd read(const InputFile& file, LogPosition from = {}, std::uint64_t until = ByteRange().until);
  /// For a reader that will want every line: `take` may be called on another thread, while this one
  /// decompresses.
  ReadEnd read_through(const InputFile& file, std::uint64_t offset);
  std::string decoder_state() const { return decoder_->save(); }

 protected:
  /// Not called once `wants_more` is false.
  virtual void take(const Event& event) = 0;

 private:
  void line(std::string_view text, std::uint64_t offset) final;
  void damage(Warning warning) final;

  Compression compression_;
  std::unique_ptr<Decoder> decoder_;
  LogPosition from_;
  LogPosition next_;
  std::vector<Event> events_;
};

/// A place in a log, with all that is needed to go on from there without reading what lies before it.
struct Bookmark {
  std::uint64_t offset = 0;
  std::string decoder_state;
  SessionFold fold;
};

struct Replay {
  SessionSummary summary;
  /// Those that changed or were added since the bookmark that the replay began at.
  SessionRecords records;
  /// At the last place that no append can change the meaning of. Empty if the log was refused.
  std::optional<Bookmark> bookmark;
};

/// Reads `file` from `start` to its end. Calls and tool uses that are not `options` take no memory.
Replay replay(const Agent& agent, const Path& log, const InputFile& file, const Bookmark& start = {},
              const ReadOptions& options = ReadOptions::everything());

Warning unreadable_log(const std::system_error& error);

/// Reads no more than it takes to learn whose log this is. Empty if it does not say, or cannot be opened.
std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log);

}  // namespace wi
