#include "base/line_relay.h"

#include <utility>

#include "base/limits.h"

namespace wi {
namespace {

/// About a millisecond of work, beside which starting a thread is little.
constexpr std::size_t kBatchBytes = 256 * limits::kKiB;

}  // namespace

void LineRelay::Batch::empty_into(LineSink& sink) {
  bytes.append(kLinePadding, ' ');
  for (std::size_t start = 0; const auto& [size, offset] : lines) {
    sink.line(std::string_view(bytes).substr(start, size), offset);
    start += size + 1;
  }
  bytes.clear();
  lines.clear();
}

void LineRelay::line(std::string_view text, std::uint64_t offset) {
  if (text.size() > kBatchBytes) {  // too large to be worth a copy
    flush();
    return sink_.line(text, offset);
  }
  filling_.bytes.append(text).push_back('\n');
  filling_.lines.push_back({text.size(), offset});
  if (filling_.bytes.size() < kBatchBytes) return;

  await_delivery();
  std::swap(filling_, under_way_);
  delivery_ = std::async([this] { under_way_.empty_into(sink_); });
}

void LineRelay::damage(Warning warning) {
  flush();
  sink_.damage(std::move(warning));
}

void LineRelay::flush() {
  await_delivery();
  filling_.empty_into(sink_);
}

void LineRelay::await_delivery() {
  if (delivery_.valid()) delivery_.get();
  wants_more_ = sink_.wants_more();
}

}  // namespace wi
