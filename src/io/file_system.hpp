#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// All that the tools ask of the system's files. Paths are UTF-8 on every system. file_system.cpp
// is the native side, and web/cli has the one for Node.js.

namespace actorfx::detail {

struct FileInfo {
  bool regular = false;  ///< Not a folder, a pipe or a device.
  bool read_only = false;
  std::uint64_t size = 0;
};

/// Follows links.
std::error_code file_info(const std::string& path, FileInfo& info);
inline bool file_exists(const std::string& path) {
  FileInfo ignored;
  return !file_info(path, ignored);
}
bool is_same_file(const std::string& a, const std::string& b);
/// The absolute path, through links and with forward slashes. The file need not exist.
std::error_code resolve_path(const std::string& path, std::string& resolved);

/// Adds the names in a folder, in any order. Those of folders end in a slash.
std::error_code list_folder(const std::string& path, std::vector<std::string>& names);

/// Fills `content` from the start of the file.
std::error_code read_file(const std::string& path, std::span<char> content);

/// A file that is open for writing, until close_file frees it.
struct OpenFile;
/// Fails if the path exists.
std::error_code create_file(const std::string& path, OpenFile*& file);
std::error_code append_to_file(OpenFile* file, std::string_view bytes);
/// Replaces bytes that were already written.
std::error_code patch_file(OpenFile* file, long offset, std::string_view bytes);
std::error_code close_file(OpenFile* file);

std::error_code create_folder(const std::string& path);
/// Replaces `to` in one step, and keeps its permissions.
std::error_code replace_file(const std::string& from, const std::string& to);
/// A file or an empty folder. One that cannot be removed is left.
void remove_path(const std::string& path);

}  // namespace actorfx::detail
