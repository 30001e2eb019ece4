#include "base/line_splitter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "base/limits.h"

namespace wi {

void LineSplitter::Free::operator()(char* bytes) const {
  std::free(bytes);
}

std::span<char> LineSplitter::room_for(std::size_t count) {
  if (filled_ + count > capacity_) {
    const std::size_t capacity = std::max(filled_ + count, std::min(2 * capacity_, limits::kLogLineBytes));
    char* old = buffer_.release();
    char* grown = static_cast<char*>(std::realloc(old, capacity + kLinePadding));
    buffer_.reset(grown != nullptr ? grown : old);
    if (grown == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
  }
  return {buffer_.get() + filled_, count};
}

void LineSplitter::commit(std::size_t count) {
  const std::string_view bytes(buffer_.get(), filled_ + count);
  std::size_t start = 0;
  for (std::size_t end = bytes.find('\n', filled_); end != std::string_view::npos;
       end = bytes.find('\n', start)) {
    finish_line(bytes.substr(start, end - start));
    start = end + 1;
  }

  filled_ = bytes.size() - start;
  if (skipped_ > 0 || filled_ > limits::kLogLineBytes) {
    skipped_ += std::exchange(filled_, 0);
  } else if (start > 0) {
    std::memmove(buffer_.get(), buffer_.get() + start, filled_);
  }
}

void LineSplitter::drop_unfinished_line() {
  filled_ = 0;
  skipped_ = 0;
}

void LineSplitter::finish_line(std::string_view text) {
  const std::uint64_t length = std::exchange(skipped_, 0) + text.size();
  if (length > limits::kLogLineBytes) {
    sink_.damage({"line-too-long", fmt::format("Skipped a line at byte {}: it is longer than {} MiB.",
                                               offset_, limits::kLogLineBytes / limits::kMiB)});
  } else {
    sink_.line(text, offset_);
  }
  ++delivered_;
  if (offsets_ == Offsets::CountBytes) offset_ += length + 1;
}

}  // namespace wi
