#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "agents/agent.h"
#include "base/lines.h"

namespace wi {

/// Lines in, through an agent's decoder, events out.
class EventReader : public LineSink {
 public:
  /// `decoder_state` is as for `Agent::decoder`.
  EventReader(const Agent& agent, const Path& log, const std::string& decoder_state, Depth depth);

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

}  // namespace wi
