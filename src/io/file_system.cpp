#include "io/file_system.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
#endif

namespace actorfx::detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

#ifdef _WIN32

/// Unlike fs::path's own conversion, this does not throw on a name that is not UTF-8.
fs::path native_path(const std::string& path) {
  std::wstring wide(path.size(), L'\0');
  const int size = static_cast<int>(path.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), size, wide.data(), size));
  // The C runtime finds no folder whose name ends in a slash.
  const fs::path given(wide);
  return given.has_filename() || !given.has_relative_path() ? given : given.parent_path();
}

/// MinGW's canonical paths follow no links, and fail on network shares.
std::string resolved_name(const fs::path& path, std::error_code& code) {
  const std::u8string text = fs::absolute(path, code).u8string();
  std::string name(text.begin(), text.end());
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

std::FILE* open_new(const fs::path& path) {
  const int file = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

#else

fs::path native_path(const std::string& path) { return path; }

std::string resolved_name(const fs::path& path, std::error_code& code) {
  const fs::path absolute = fs::absolute(path, code);
  return code ? fs::path() : fs::weakly_canonical(absolute, code);
}

std::FILE* open_new(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }

#endif

}  // namespace

struct OpenFile {
  std::FILE* stream;
};

std::error_code file_info(const std::string& path, FileInfo& info) {
  std::error_code code;
  const fs::path native = native_path(path);
  const fs::file_status status = fs::status(native, code);
  if (!code) {
    info.regular = fs::is_regular_file(status);
    info.read_only = (status.permissions() & fs::perms::owner_write) == fs::perms::none;
    info.size = info.regular ? fs::file_size(native, code) : 0;
  }
  return code;
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return fs::equivalent(native_path(a), native_path(b), ignored);
}

std::error_code resolve_path(const std::string& path, std::string& resolved) {
  std::error_code code;
  resolved = resolved_name(native_path(path), code);
  return code;
}

std::error_code list_folder(const std::string& path, std::vector<std::string>& names) {
  std::error_code code;
  for (fs::directory_iterator entry(native_path(path), code);
       !code && entry != fs::directory_iterator(); entry.increment(code)) {
    const std::u8string name = entry->path().filename().u8string();
    std::error_code broken_link;
    names.emplace_back(name.begin(), name.end()) += entry->is_directory(broken_link) ? "/" : "";
  }
  return code;
}

std::error_code read_file(const std::string& path, std::span<char> content) {
  errno = 0;
  std::ifstream file(native_path(path), std::ios::binary);
  return file.read(content.data(), static_cast<std::streamsize>(content.size())) ? std::error_code()
                                                                                 : last_error();
}

std::error_code create_file(const std::string& path, OpenFile*& file) {
  auto created = std::make_unique<OpenFile>();
  created->stream = open_new(native_path(path));
  if (created->stream == nullptr) {
    return last_error();
  }
  file = created.release();
  return {};
}

std::error_code append_to_file(OpenFile* file, std::string_view bytes) {
  const bool written =
      bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file->stream) == 1;
  return written ? std::error_code() : last_error();
}

std::error_code patch_file(OpenFile* file, long offset, std::string_view bytes) {
  const bool patched = std::fseek(file->stream, offset, SEEK_SET) == 0 &&
                       !append_to_file(file, bytes) && std::fseek(file->stream, 0, SEEK_END) == 0;
  return patched ? std::error_code() : last_error();
}

std::error_code close_file(OpenFile* file) {
  const std::unique_ptr<OpenFile> owned(file);
  return std::fclose(file->stream) == 0 ? std::error_code() : last_error();
}

std::error_code create_folder(const std::string& path) {
  std::error_code code;
  fs::create_directory(native_path(path), code);
  return code;
}

std::error_code replace_file(const std::string& from, const std::string& to) {
  std::error_code code;
  if (const fs::file_status old = fs::status(native_path(to), code); !code) {
    fs::permissions(native_path(from), old.permissions(), code);
  }
  fs::rename(native_path(from), native_path(to), code);
  return code;
}

void remove_path(const std::string& path) {
  std::error_code ignored;
  fs::remove(native_path(path), ignored);
}

}  // namespace actorfx::detail
