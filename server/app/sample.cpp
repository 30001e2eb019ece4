#include "app/sample.h"

#include <algorithm>
#include <string>

#include "agents/registry.h"
#include "base/calendar.h"
#include "base/embedded.h"
#include "base/json.h"
#include "base/text/text.h"

namespace wi {
namespace {

struct SampleLog {
  std::string text;
  Time last_event_at = 0;
};

/// Fills in the placeholders that sample/history.ts leaves. `"{{N}}"`, with its quotes, becomes the time N
/// milliseconds ago, and `{{folder}}` becomes the sample's folder.
SampleLog fill_in_placeholders(std::string_view text, const Path& folder, Time now) {
  const std::string quoted_folder = Json(folder.native()).text();
  SampleLog log;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    if (const std::optional<std::size_t> ago = parse_count(text.substr(open + 2, close - open - 2))) {
      const Time time = now - static_cast<Time>(*ago);
      log.text.append(text.substr(0, open - 1)).append(std::to_string(time));
      log.last_event_at = std::max(log.last_event_at, time);
      text.remove_prefix(close + 3);
    } else {
      log.text.append(text.substr(0, open)).append(quoted_folder, 1, quoted_folder.size() - 2);
      text.remove_prefix(close + 2);
    }
  }
  log.text.append(text);
  return log;
}

}  // namespace

Agents unpack_sample(const Path& folder) {
  constexpr std::string_view kPrefix = "sample/";
  const Time now = milliseconds_now();
  for (const auto& [name, content] : embedded_files()) {
    if (!name.starts_with(kPrefix)) continue;
    const Path file = folder / name.substr(kPrefix.size());
    const bool is_log = name.starts_with("sample/agents/");
    const SampleLog log =
        is_log ? fill_in_placeholders(content, folder, now) : SampleLog{std::string(content)};
    create_private_folder(file.parent_path());
    create_private_file(file, log.text);
    // The file is dated back, or every session would seem to be running.
    if (log.last_event_at > 0) set_modified_time(file, log.last_event_at);
  }
  return agents_in(folder / "agents");
}

}  // namespace wi
