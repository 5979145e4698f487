#include "bake_jobs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "assets/numbering.hpp"
#include "assets/path.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/disk.hpp"
#include "io/file_system.hpp"

namespace actorfx::cli {
namespace {

std::string as_folder(const std::string& path) {
  return path.ends_with('/') || path.ends_with('\\') ? path : path + "/";
}

/// The same for all names of one file, and for names that a file system may not tell apart.
std::string path_identity(const std::string& path) {
  std::string resolved;
  resolved = detail::resolve_path(path, resolved) ? path : resolved;
  return detail::lower_case(resolved);
}

std::string folder_identity(const std::string& file) {
  const std::string whole = path_identity(file);
  return whole.substr(0, whole.size() - detail::file_name(whole).size());
}

/// "hero_%d.png" gives "hero", and "hero/*.png" does too.
std::string name_of_pattern(const std::string& pattern) {
  std::string_view name = detail::file_name(pattern);
  name = name.substr(0, name.find_first_of("%*"));
  name = name.substr(0, name.find_last_not_of(" _-.([") + 1);
  std::string whole;
  if (name.empty() && !detail::resolve_path(std::string(detail::folder_of(pattern)) + "x", whole)) {
    name = detail::file_name(std::string_view(whole).substr(0, whole.size() - 2));
  }
  return name.empty() ? "frames" : std::string(name);
}

class JobFinder {
 public:
  explicit JobFinder(const BakeOptions& options) : options_(options) {}

  std::vector<BakeJob> find() {
    std::vector<std::string> files;
    for (const std::string& path : options_.inputs) {
      if (detail::FileInfo info; !detail::file_info(path, info) && !info.regular) {
        const std::size_t before = jobs_.size();
        const bool is_new = add_folder(as_folder(path), "");
        if (is_new && jobs_.size() == before) {
          refuse(path, "there is no image, atlas or model in this folder", "Check the path");
        }
      } else if (detail::lower_extension(path) == ".toml") {
        refuse(path, "a scene or a material is no character",
               "Give a scene to actorfx render, and name a material with --material");
      } else if (detail::is_pattern(detail::file_name(path)) && !detail::file_exists(path)) {
        add({name_of_pattern(path), path, {path}}, "");
      } else {
        files.push_back(path);
      }
    }
    add_named_files(files);
    check_outputs();
    return std::move(jobs_);
  }

 private:
  void refuse(const std::string& path, const std::string& cause, const std::string& cure) {
    jobs_.push_back(
        {.input = {.name = path, .path = path}, .refusal = Error{path, 0, cause, cure}});
  }

  void add(detail::Input input, const std::string& subfolder) {
    if (std::string whole; detail::resolve_path(input.path, whole) || taken_.insert(whole).second) {
      jobs_.push_back({std::move(input), subfolder, as_folder(options_.output) + subfolder});
    }
  }

  /// False if it has been seen, as through a link that leads back.
  bool add_folder(const std::string& folder, const std::string& subfolder) {
    if (std::string whole;
        !detail::resolve_path(folder + "x", whole) && !seen_.insert(whole).second) {
      return false;
    }
    detail::Disk disk;
    const Result<std::vector<std::string>> names = disk.list(folder);
    if (!names || std::count(subfolder.begin(), subfolder.end(), '/') > detail::max_nesting) {
      refuse(folder, names ? "it lies more than 64 folders deep" : names.error().cause,
             names ? "Name it directly" : names.error().cure);
      return true;
    }
    std::vector<std::string> files;
    std::vector<std::string> folders;
    for (const std::string& name : *names) {
      // Hidden files, such as the "._hero.png" that macOS puts into archives, are not art.
      if (!name.starts_with('.')) {
        (name.ends_with('/') ? folders : files)
            .push_back(name.ends_with('/') ? name : folder + name);
      }
    }
    // A file that a grid cuts is a whole character, whatever its number.
    const bool join_numbered = !options_.separate && !options_.request.look.grid;
    for (detail::Input& input : sort_inputs(files, disk.sprite_files(), join_numbered)) {
      add(std::move(input), subfolder);
    }
    for (const std::string& name : folders) {
      if (!detail::is_same_file(folder + name, options_.output)) {
        add_folder(folder + name, subfolder + name);
      }
    }
    return true;
  }

  void add_named_files(const std::vector<std::string>& files) {
    detail::Disk disk;
    std::set<std::string> used;
    for (detail::Input& input : sort_inputs(files, disk.sprite_files(), /*join_numbered=*/false)) {
      used.insert(path_identity(input.path));
      for (const std::string& file : input.files) {
        used.insert(path_identity(file));
      }
      add(std::move(input), "");
    }
    // Opening what the sorting left out gives the reason why it is no input.
    for (const std::string& file : files) {
      if (!used.contains(path_identity(file))) {
        add({std::string(detail::without_extension(detail::file_name(file))), file, {file}}, "");
      }
    }
  }

  void check_outputs() {
    std::set<std::string> input_folders;
    for (const BakeJob& job : jobs_) {
      for (const std::string& file : job.input.files) {
        input_folders.insert(folder_identity(file));
      }
    }
    std::map<std::string, const BakeJob*> owners;
    for (BakeJob& job : jobs_) {
      if (!job.refusal) {
        continue;
      }
      job.is_among_inputs = input_folders.contains(folder_identity(job.sheet_path()));
      const auto [owner, is_new] = owners.try_emplace(path_identity(job.sheet_path()), &job);
      if (!is_new) {
        job.refusal = Error{job.input.path, 0,
                            "its sheet would replace that of " + owner->second->input.path +
                                ", which has the same name",
                            "Rename one of them, or bake them into different folders"};
      }
    }
  }

  const BakeOptions& options_;
  std::vector<BakeJob> jobs_;
  std::set<std::string> seen_;   ///< Folders.
  std::set<std::string> taken_;  ///< Inputs.
};

}  // namespace

std::vector<BakeJob> find_bake_jobs(const BakeOptions& options) {
  return JobFinder(options).find();
}

}  // namespace actorfx::cli
