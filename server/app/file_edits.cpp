#include "app/file_edits.h"

#include <array>

#include "app/common_json.h"

namespace wi {

Json file_edits_json(const FileEdits& edits) {
  const auto line_json = [](const DiffLine& line) {
    constexpr std::array kKinds{"same", "removed", "added"};
    return Json::object({{"kind", kKinds[static_cast<std::size_t>(line.kind)]}, {"text", line.text}});
  };
  const auto file_json = [&](const FileChange& file) {
    return Json::object({{"name", file.name},
                         {"path", (edits.folder / file.name).native()},
                         {"created", !file.before},
                         {"diff", Json::array(file.diff(), line_json)}});
  };
  return Json::object({{"preview", edits.is_preview},
                       {"folder", text_or_null(edits.folder.native())},
                       {"files", Json::array(edits.files, file_json)}});
}

}  // namespace wi
