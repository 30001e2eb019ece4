#include "base/fs/background_line_sink.h"

#include <chrono>
#include <utility>

#include "base/limits.h"

namespace wi {
namespace {

/// A batch is about a millisecond of work, which is much more than starting a thread costs.
constexpr std::size_t kBatchBytes = 256 * limits::kKiB;

}  // namespace

void BackgroundLineSink::Batch::drain_into(LineSink& sink) {
  bytes.append(kLinePadding, ' ');
  for (std::size_t start = 0; const auto& [size, offset] : lines) {
    sink.line(std::string_view(bytes).substr(start, size), offset);
    start += size + 1;
  }
  bytes.clear();
  lines.clear();
}

void BackgroundLineSink::line(std::string_view text, std::uint64_t offset) {
  if (text.size() > kBatchBytes) {  // Such a line is too large to be worth copying.
    flush();
    return sink_.line(text, offset);
  }
  Batch& batch = current_batch();
  batch.bytes.append(text).push_back('\n');
  batch.lines.push_back({text.size(), offset});
  if (batch.bytes.size() >= kBatchBytes) submit_batch();
}

void BackgroundLineSink::damage(Warning warning) {
  flush();
  sink_.damage(std::move(warning));
}

void BackgroundLineSink::flush() {
  await_delivery();
  current_batch().drain_into(sink_);
}

void BackgroundLineSink::submit_batch() {
  std::unique_lock lock(mutex_);
  const bool is_sink_idle = delivered_ == submitted_;
  ++submitted_;
  has_room_.wait(lock, [this] { return submitted_ - delivered_ < ring_.size(); });
  lock.unlock();
  if (is_sink_idle) start_delivery();
}

void BackgroundLineSink::start_delivery() {
  await_delivery();
  delivery_ = std::async([this] { deliver(); });
  const bool got_no_thread = delivery_.wait_for(std::chrono::seconds(0)) == std::future_status::deferred;
  if (got_no_thread) await_delivery();
}

void BackgroundLineSink::await_delivery() {
  if (delivery_.valid()) delivery_.get();
  wants_more_ = sink_.wants_more();
}

void BackgroundLineSink::deliver() {
  try {
    do {
      ring_[delivered_ % ring_.size()].drain_into(sink_);
      wants_more_ = sink_.wants_more();
    } while (finish_batch());
  } catch (...) {
    // Drop the waiting batches, or the reading thread would wait for room for ever.
    const std::scoped_lock lock(mutex_);
    delivered_ = submitted_;
    has_room_.notify_one();
    throw;
  }
}

bool BackgroundLineSink::finish_batch() {
  const std::scoped_lock lock(mutex_);
  has_room_.notify_one();
  return ++delivered_ < submitted_;
}

}  // namespace wi
