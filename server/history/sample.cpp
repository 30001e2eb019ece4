#include "history/sample.h"

#include <chrono>
#include <string>

#include "agents/registry.h"
#include "base/embedded.h"
#include "base/json.h"
#include "base/text.h"

namespace wi {
namespace {

/// Fills in the blanks that sample/history.ts leaves: `"{{N}}"`, quotes and all, is the time N milliseconds
/// ago, and `{{folder}}` is where the sample lies.
std::string fill_in(std::string_view text, const Path& folder, Time now) {
  const std::string quoted_folder = Json(folder.native()).text();
  std::string filled;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    if (const std::optional<std::size_t> ago = parse_count(text.substr(open + 2, close - open - 2))) {
      filled.append(text.substr(0, open - 1)).append(std::to_string(now - static_cast<Time>(*ago)));
      text.remove_prefix(close + 3);
    } else {
      filled.append(text.substr(0, open)).append(quoted_folder, 1, quoted_folder.size() - 2);
      text.remove_prefix(close + 2);
    }
  }
  return filled.append(text);
}

}  // namespace

Agents unpack_sample(const Path& folder) {
  constexpr std::string_view kPrefix = "sample/";
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  for (const auto& [name, content] : embedded_files()) {
    if (!name.starts_with(kPrefix)) continue;
    const Path file = folder / name.substr(kPrefix.size());
    const bool is_log = name.starts_with("sample/agents/");
    create_private_folder(file.parent_path());
    create_private_file(file, is_log ? fill_in(content, folder, now.time_since_epoch().count()) : content);
  }
  return agents_in(folder / "agents");
}

}  // namespace wi
