#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/service.h"
#include "base/json.h"
#include "workspace/opener.h"

namespace wi::api {

/// With no path, the entries are the roots.
Json list_files(Service& service, const std::optional<std::string>& path, std::size_t offset,
                bool with_hidden);

Json preview(Service& service, const std::string& path);

struct OpenRequest {
  std::string path;
  IfRunnable if_runnable = IfRunnable::Ask;

  /// From the JSON `{path, confirm}`.
  static OpenRequest parse(std::string_view body);
};

Json open_file(Service& service, const OpenRequest& request);

}  // namespace wi::api
