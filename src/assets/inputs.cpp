#include "assets/inputs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "actorfx/assets/gltf.hpp"
#include "assets/model/gltf_files.hpp"
#include "assets/numbering.hpp"
#include "assets/pages.hpp"
#include "core/text.hpp"

namespace actorfx::detail {
namespace {

/// What artists call a run of frames. Numbers after any other word may count characters.
constexpr std::string_view motion_words =
    "anim animation attack blink burn cast climb crouch dash dead death die duck dying explode "
    "explosion fall fire fly frame hit hurt idle jump kick land melee move punch roll run shoot "
    "slash slide spawn spin swim throw walk ";

bool is_named_for_a_motion(const NumberedName& name) {
  const std::string label = lower_case(NumberedName{name.before, 0, {}}.label());
  std::string_view text = label;
  text = text.substr(0, text.find_last_not_of(" _-.([") + 1);
  if (text.empty()) {
    return name.after.empty();  // "0001.png", as Blender and video tools write frames.
  }
  for (std::string_view rest = motion_words; !rest.empty();) {
    const std::string word(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(word.size() + 1);
    for (const std::string& form : {word, word + "ing", word + word.back() + "ing"}) {
      if (!text.ends_with(form)) {
        continue;
      }
      // "heroWalk" and "hero_walk", but not "troll".
      const std::size_t start = text.size() - form.size();
      if (start == 0 || name.before[start] < 'a' || text[start - 1] < 'a' ||
          text[start - 1] > 'z') {
        return true;
      }
    }
  }
  return false;
}

/// The share of the visible texels that has each colour, at three bits a channel.
std::array<double, 512> colour_shares(const Image& image) {
  std::array<double, 512> shares{};
  double visible = 0;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    const std::uint8_t* texel = &image.pixels[at];
    shares[texel[0] / 32 * 64 + texel[1] / 32 * 8 + texel[2] / 32] += texel[3];
    visible += texel[3];
  }
  for (double& share : shares) {
    share /= std::max(visible, 1.0);
  }
  return shares;
}

/// Neighbouring frames of an animation have one size and nearly the same colours, and yet differ.
bool look_like_one_animation(const std::vector<std::string>& paths, const SpriteFiles& files) {
  constexpr double least_shared = 0.8;
  const std::size_t pairs = std::min<std::size_t>(paths.size() - 1, 3);
  std::size_t alike = 0;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const std::size_t first = pair * (paths.size() - 1) / pairs;
    const Result<Pictures> a = files.pictures(paths[first]);
    const Result<Pictures> b = files.pictures(paths[first + 1]);
    if (!a || !b || a->frames.size() > 1 || b->frames.size() > 1) {
      return false;
    }
    const Image& before = a->frames.front();
    const Image& after = b->frames.front();
    const std::array shares = colour_shares(before);
    const std::array others = colour_shares(after);
    double shared = 0;
    for (std::size_t colour = 0; colour < shares.size(); ++colour) {
      shared += std::min(shares[colour], others[colour]);
    }
    const bool same_size = before.width == after.width && before.height == after.height;
    alike += same_size && shared >= least_shared && before.pixels != after.pixels ? 1 : 0;
  }
  return 2 * alike > pairs;
}

std::string input_name(std::string_view path) {
  const std::string_view stem = without_extension(file_name(path));
  const bool twice = is_descriptor(path) && (is_image(stem) || is_descriptor(stem));
  return std::string(twice ? without_extension(stem) : stem);
}

class InputSorter {
 public:
  explicit InputSorter(const SpriteFiles& files) : files_(files) {}

  void add_descriptor(const std::string& path) {
    if (is_taken(path)) {
      return;
    }
    Input input{input_name(path), path, {path}};
    const Result<Descriptor> descriptor = read_descriptor(path, files_);
    if (descriptor) {
      input.files.insert(input.files.end(), descriptor->companions.begin(),
                         descriptor->companions.end());
      for (std::size_t page = 0; page < descriptor->pages.size(); ++page) {
        input.files.push_back(find_page_path(*descriptor, page, files_));
      }
    } else if (is_about_something_else(descriptor.error()) || lower_extension(path) == ".txt") {
      return;
    } else {
      // Its image would otherwise pass for one picture.
      taken_.insert(comparable(std::string(folder_of(path)) + input.name + ".png"));
    }
    add(std::move(input));
  }

  void add_model(const std::string& path) {
    Input input{input_name(path), path, {path}, true};
    if (const Result<std::string> bytes = files_.bytes(path)) {
      const std::vector<std::string> named = gltf_files(*bytes, path);
      input.files.insert(input.files.end(), named.begin(), named.end());
    }
    add(std::move(input));
  }

  void add_runs(const std::string& folder, const std::vector<std::string>& names) {
    const std::vector<NumberedRun> runs = numbered_runs(names);
    for (const NumberedRun& run : runs) {
      const std::string& first = names[run.members.front()];
      const std::string pattern = std::string(run.first.before) + "%d" +
                                  std::string(run.first.after) +
                                  first.substr(picture_stem(first).size());
      Input input{run.label.empty() ? folder_name(folder) : run.label, folder + pattern};
      for (const std::size_t member : run.members) {
        if (fits_pattern(names[member], pattern)) {
          input.files.push_back(folder + names[member]);
        }
      }
      if (input.files.size() > 1 &&
          ((is_named_for_a_motion(run.first) && is_still(input.files.front())) ||
           look_like_one_animation(input.files, files_))) {
        add(std::move(input));
      }
    }
  }

  void add_image(const std::string& path) {
    if (!is_taken(path)) {
      add({input_name(path), path, {path}});
    }
  }

  [[nodiscard]] bool is_taken(const std::string& path) const {
    return taken_.contains(comparable(path));
  }

  std::vector<Input> inputs;

 private:
  /// Without "./" and "folder/../", which descriptors and models put in the paths that they name.
  static std::string comparable(const std::string& path) {
    const std::string text = sibling_path("", path) + "/";
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size(); start = text.find('/', start) + 1) {
      const std::string part = text.substr(start, text.find('/', start) - start);
      if (part == ".." && !parts.empty() && parts.back() != "..") {
        parts.pop_back();
      } else if (part != "." && !part.empty()) {
        parts.push_back(part);
      }
    }
    return join(parts, "/");
  }

  static std::string folder_name(const std::string& folder) {
    const std::string name(file_name(comparable(folder)));
    return name.empty() || name == ".." ? "frames" : name;
  }

  [[nodiscard]] bool is_still(const std::string& path) const {
    const Result<Pictures> pictures = files_.pictures(path);
    return !pictures || pictures->frames.size() == 1;
  }

  void add(Input input) {
    for (const std::string& file : input.files) {
      taken_.insert(comparable(file));
    }
    inputs.push_back(std::move(input));
  }

  const SpriteFiles& files_;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<Input> sort_inputs(std::vector<std::string> paths, const SpriteFiles& files,
                               bool join_numbered) {
  // macOS leaves a "._NAME" beside each file on a foreign disk.
  std::erase_if(paths, [](const std::string& path) { return file_name(path).starts_with("._"); });
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  InputSorter sorter(files);
  for (const std::string& path : paths) {
    if (is_descriptor(path)) {
      sorter.add_descriptor(path);
    } else if (is_model(path)) {
      sorter.add_model(path);
    }
  }
  std::erase_if(paths,
                [&](const std::string& path) { return !is_image(path) || sorter.is_taken(path); });
  if (join_numbered) {
    std::map<std::string, std::vector<std::string>> by_folder;
    for (const std::string& path : paths) {
      by_folder[std::string(folder_of(path))].emplace_back(file_name(path));
    }
    for (const auto& [folder, names] : by_folder) {
      sorter.add_runs(folder, names);
    }
  }
  for (const std::string& path : paths) {
    sorter.add_image(path);
  }
  std::sort(sorter.inputs.begin(), sorter.inputs.end(),
            [](const Input& a, const Input& b) { return a.files.front() < b.files.front(); });
  return std::move(sorter.inputs);
}

}  // namespace actorfx::detail
