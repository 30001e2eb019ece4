#include "agents/workbuddy/workspaces.h"

#include <charconv>

#include "agents/json_lines.h"
#include "agents/workbuddy/app_database.h"

namespace wi::workbuddy {
namespace {

/// "file:///home/a%20b" is "/home/a b", and "file:///e%3A/demo" is "e:/demo". All else stays as it is.
std::string path_in_uri(std::string_view uri) {
  constexpr std::string_view kScheme = "file://";
  if (!uri.starts_with(kScheme)) return std::string(uri);
  uri.remove_prefix(kScheme.size());

  std::string path = uri.starts_with('/') ? "" : "//";
  while (!uri.empty()) {
    auto byte = static_cast<unsigned char>(uri.front());
    const bool is_escape =
        byte == '%' && uri.size() >= 3 && std::from_chars(&uri[1], &uri[2] + 1, byte, 16).ptr == &uri[2] + 1;
    path += is_escape ? static_cast<char>(byte) : uri.front();
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return path.size() > 2 && path[2] == ':' ? path.substr(1) : path;
}

}  // namespace

std::vector<KnownWorkspace> read_workspaces(const Folders& folders) {
  std::vector<KnownWorkspace> workspaces;
  const Path storage = folders.app / "User" / "workspaceStorage";
  for (const FolderEntry& entry : entries_of(storage)) {
    const Path file = storage / entry.name / "workspace.json";
    read_json_file(file, [&](fields::Object& workspace) {
      std::string uri = fields::label(workspace, "folderPath");
      if (uri.empty()) uri = fields::label(workspace, "folder");
      workspaces.push_back(
          {path_in_uri(uri), entry.name, status_of(file).value_or(FileStatus{}).modified_ms()});
    });
  }
  try {
    for (const Record& row : read_table(folders.new_store(), "workspaces"))
      workspaces.push_back({row.text("path"), "", row.count("last_opened_at")});
  } catch (const Error&) {
    return workspaces;  // the agent's warnings say that the store cannot be read
  }
  return workspaces;
}

}  // namespace wi::workbuddy
