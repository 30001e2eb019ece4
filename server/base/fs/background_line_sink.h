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

/// Passes lines on in batches, from another thread, so that reading overlaps with what is made of it. The
/// sink gets them in order and is never called twice at once. What it throws comes out of a later call here.
class BackgroundLineSink final : public LineSink {
 public:
  explicit BackgroundLineSink(LineSink& sink) : sink_(sink) {}

  void line(std::string_view text, std::uint64_t offset) override;
  void damage(Warning warning) override;
  bool wants_more() const override { return wants_more_; }

  /// Returns once the sink has had everything. Less than a batch takes no thread.
  void flush();

 private:
  struct Batch {
    struct Line {
      std::size_t size;
      std::uint64_t offset;
    };

    std::string bytes;
    std::vector<Line> lines;

    void empty_into(LineSink& sink);
  };

  Batch& filling() { return ring_[handed_over_ % ring_.size()]; }
  void hand_over();
  void start_delivery();
  void await_delivery();
  /// Until none is waiting.
  void deliver();
  /// Frees the oldest batch, and returns whether another is waiting.
  bool move_on();

  LineSink& sink_;
  std::atomic<bool> wants_more_ = true;
  std::array<Batch, 4> ring_;  // with two, each side would spend much of its time waiting for the other

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::size_t handed_over_ = 0;
  std::size_t delivered_ = 0;
  std::future<void> delivery_;  // last, since its destructor waits for the thread that uses the others
};

}  // namespace wi
