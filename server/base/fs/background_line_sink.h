#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "base/fs/lines.h"

namespace wi {

/// Passes lines on to another sink in batches, on a second thread, so that reading overlaps with parsing.
/// That sink gets the lines in order and is never called concurrently. What it throws is rethrown by a later
/// call to this object.
class BackgroundLineSink final : public LineSink {
 public:
  explicit BackgroundLineSink(LineSink& sink) : sink_(sink) {}

  void line(std::string_view text, std::uint64_t offset) override;
  void damage(Warning warning) override;
  bool wants_more() const override { return wants_more_; }

  /// Returns once the sink has received every line. Less than one batch is delivered without starting a
  /// thread.
  void flush();

 private:
  struct Batch {
    struct Line {
      std::size_t size;
      std::uint64_t offset;
    };

    std::string bytes;
    std::vector<Line> lines;

    void drain_into(LineSink& sink);
  };

  Batch& current_batch() { return ring_[submitted_ % ring_.size()]; }
  void submit_batch();
  void start_delivery();
  void await_delivery();
  /// Delivers batches until none is waiting.
  void deliver();
  /// Frees the oldest batch, and returns whether another is waiting.
  bool finish_batch();

  LineSink& sink_;
  std::atomic<bool> wants_more_ = true;
  // With only two batches, each thread would spend much of its time waiting for the other.
  std::array<Batch, 4> ring_;

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::size_t submitted_ = 0;
  std::size_t delivered_ = 0;
  // This must be the last member, since its destructor waits for the thread that uses the others.
  std::future<void> delivery_;
};

}  // namespace wi
