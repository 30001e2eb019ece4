#include "cli/progress_bar.h"

#include <fmt/format.h>

#include "api/wording.h"
#include "base/platform.h"
#include "cli/report_rows.h"

namespace wi::cli {

ProgressBar::ProgressBar(api::Service& service)
    : history_(service.history()), housekeeping_(service.housekeeping_progress()) {
  if (platform::is_stderr_a_terminal()) drawer_ = std::thread([this] { draw_until_done(); });
}

ProgressBar::~ProgressBar() {
  done_.notify();
  if (drawer_.joinable()) drawer_.join();
}

void ProgressBar::draw_until_done() {
  constexpr std::size_t kWidth = 59;
  bool has_drawn = false;
  const auto draw = [&](std::string_view doing, const Progress& progress) {
    const std::uint64_t total = progress.total;
    if (total == 0) return;
    const double percent = 100.0 * static_cast<double>(progress.done) / static_cast<double>(total);
    fmt::print(stderr, "\r{:<{}}",
               fmt::format("{} {} of {}", doing, bar(percent, Tone::Calm, {}), api::size_text(total)),
               kWidth);
    has_drawn = true;
  };
  while (!done_.wait_for(std::chrono::milliseconds(150))) {
    draw("Reading logs", history_->library().surveyor().progress());
    draw("Checking logs", history_->library().surveyor().progress_in_finding_damage());
    draw("Indexing text", history_->library().text().progress());
    draw("Working", housekeeping_);
  }
  if (has_drawn) fmt::print(stderr, "\r{:{}}\r", "", kWidth);
}

}  // namespace wi::cli
