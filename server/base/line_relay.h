#pragma once

#include <cstdint>
#include <future>
#include <string>
#include <vector>

#include "base/lines.h"

namespace wi {

/// Passes lines on in batches, from another thread, so that reading overlaps with what is made of it. The
/// sink gets them in order and is never called twice at once. What it throws comes out of a later call here.
class LineRelay final : public LineSink {
 public:
  explicit LineRelay(LineSink& sink) : sink_(sink) {}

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

  void await_delivery();

  LineSink& sink_;
  bool wants_more_ = true;
  Batch filling_;
  Batch under_way_;
  std::future<void> delivery_;  // last, since its destructor waits for the thread that uses the others
};

}  // namespace wi
