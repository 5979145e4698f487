#pragma once

#include <cmath>

#include "commands.hpp"
#include "io/file_system.hpp"
#include "option_kinds.hpp"

// The options of `actorfx bake`. Only main.cpp includes this, as CLI11 is slow to compile.

namespace actorfx::cli {

/// Options that take several words, and so also the inputs that follow them.
struct BakeWords {
  std::vector<std::string> clips;
  std::vector<std::string> sets;
  std::vector<std::string> angles;
  std::vector<std::string> animations;
  int directions = 0;

  void sort_into(BakeOptions& options) {
    for (std::vector<std::string>* words : {&clips, &sets, &angles, &animations}) {
      take_inputs(*words, options.inputs);
    }
    if (options.inputs.empty()) {
      throw CLI::ValidationError("INPUT must name images, atlases, models or folders of them.");
    }
    detail::SheetRequest& request = options.request;
    const auto parse_clip = [](std::string_view text) {
      return text.find('@') == std::string_view::npos ? parse_play(text) : std::nullopt;
    };
    for (const std::string& word : clips) {
      request.look.plays.push_back(
          parsed("--clip", word, parse_clip, "CLIP[:LENGTH][:reverse], such as die:0.6"));
    }
    for (const std::string& word : sets) {
      request.look.sets.push_back(
          parsed("--set", word, parse_set, "EFFECT.PARAM=VALUE, such as flash.amount=0.5"));
    }
    if (!animations.empty()) {
      request.view.animations = animations;
      std::erase(*request.view.animations, "none");
    }
    if (!request.look.grid && (request.look.grid_margin || request.look.grid_spacing)) {
      throw CLI::ValidationError("--grid-margin and --grid-spacing need --grid.");
    }
    read_angles(request.view);
  }

 private:
  /// The first word is the option's own. From the first after it that is a path, all are inputs.
  static void take_inputs(std::vector<std::string>& words, std::vector<std::string>& inputs) {
    const bool has_inputs = !inputs.empty();
    for (std::size_t at = 1; at < words.size();) {
      const bool is_pathlike = words[at].find_first_of("./\\") != std::string::npos ||
                               (!has_inputs && at + 1 == words.size());
      if (is_pathlike && detail::file_exists(words[at])) {
        inputs.push_back(words[at]);
        words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
      } else {
        ++at;
      }
    }
  }

  void read_angles(detail::ModelView& view) const {
    const auto parse = [](std::string_view text) {
      const std::optional<double> degrees = parse_number(text);
      return degrees && std::abs(*degrees) <= 360 ? degrees : std::nullopt;
    };
    std::vector<double> chosen;
    for (const std::string& word : angles) {
      const double angle = parsed("--angle", word, parse, "a number from -360 to 360");
      if (std::count(chosen.begin(), chosen.end(), angle) == 0) {
        chosen.push_back(angle);
      }
    }
    for (int step = 0; step < directions; ++step) {
      chosen.push_back(std::round(3600.0 * step / directions) / 10);  // It names a tag.
    }
    if (chosen.size() > detail::max_view_angles) {
      throw CLI::ValidationError("--angle", "a model is seen from at most 64 angles.");
    }
    if (!chosen.empty()) {
      view.angles = chosen;
    }
  }
};

inline void add_bake_options(CLI::App& command, BakeOptions& options, BakeWords& words) {
  detail::SheetRequest& request = options.request;
  detail::RenderRequest& look = request.look;
  command.footer("For example: actorfx bake art -o sheets --clip hit die --frames 12 --for godot");
  command.add_option("INPUT", options.inputs, "Images, atlases, models, or folders of them")
      ->type_name("");
  add_output_folder(command, options.output);
  add_choice<detail::SheetForm>(command, "--for", request.form,
                                {detail::sheet_form_names.begin(), detail::sheet_form_names.end()},
                                "What reads the sheets (aseprite)");
  command.add_flag("--force", options.force, "Also bake what is up to date");
  command.add_flag("--separate", options.separate, "Never take numbered files for one animation");

  command.option_defaults()->group("Clips");
  command.add_option("--clip", words.clips, "Add a tag of a preset or a clip of the material")
      ->type_name("CLIP[:LENGTH][:reverse]");
  add_number(command, "--frames", request.frames, 1, static_cast<int>(detail::max_sheet_cells),
             "Cells for each clip (as many as --fps gives)");
  add_number(command, "--fps", look.pace.fps, 0.01, 1000.0, "Frames a second (30)");
  CLI::Option* frame =
      command.add_option("--frame", look.frame, "The frame that clips show (the first)")
          ->type_name("NAME");
  command.add_option("--animation", look.animation, "The animation that plays under the clips")
      ->type_name("TAG")
      ->excludes(frame);
  command.add_option("--material", look.material, "A .fx.toml file")->type_name("FILE");
  command.add_option("--set", words.sets, "Set a parameter, in every cell")
      ->type_name("EFFECT.PARAM=VALUE");
  add_seed(command, look.seed, "Shift the noise (0)");

  command.option_defaults()->group("Cells");
  command.add_flag("--trim", request.trim, "Cut off what is clear, and pack");
  command.add_flag("--pixel-art", look.pixel_art, "Keep to whole texels and hard edges");
  command.add_flag("--keep-palette", request.keep_palette, "Use only each input's own colours");
  add_number(command, "--scale", look.scale, 0.001, 1e6, "Enlarge every cell (1)");
  add_parsed(command, "--size", look.size, parse_size, "a size such as 128x128",
             "A cell before --scale (what its effects need)")
      ->type_name("WxH");
  add_grid_options(command, look);

  command.option_defaults()->group("Models");
  CLI::Option* angle =
      command.add_option("--angle", words.angles, "Turn it: 0 faces the viewer, 90 the right (35)")
          ->type_name("DEGREES");
  add_number(command, "--directions", words.directions, 1, detail::max_view_angles,
             "So many angles, all the way round")
      ->excludes(angle);
  add_number(command, "--elevation", request.view.elevation, -90.0, 90.0,
             "Degrees from which it is seen from above (20)");
  add_number(command, "--pixels-per-unit", request.view.pixels_per_unit, 1e-6, 1e6,
             "One scale for all models (each is fitted to its cell)");
  command.add_option("--model-animations", words.animations, "Those to bake, or none (all)")
      ->type_name("NAME");
  add_hide_option(command, look);
}

/// Every option that shapes a sheet, as it was typed.
inline std::string typed_bake_settings(const CLI::App& command,
                                       const std::vector<std::string>& inputs) {
  std::string settings;
  for (const CLI::Option* option : command.get_options()) {
    const std::string name = option->get_name();
    if (option->count() > 0 && name != "INPUT" && name != "--output" && name != "--force") {
      std::vector<std::string> words = option->results();
      std::erase_if(words, [&](const std::string& word) {
        return std::find(inputs.begin(), inputs.end(), word) != inputs.end();
      });
      settings += name + "\n" + detail::join(words, "\n") + "\n";
    }
  }
  return settings;
}

}  // namespace actorfx::cli
