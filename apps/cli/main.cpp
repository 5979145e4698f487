#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <new>

#include "arguments.hpp"
#include "bake_options.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/file_system.hpp"
#include "option_kinds.hpp"
#include "terminal.hpp"

namespace actorfx::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

/// The command that was chosen, ready to run. It gives the exit status.
using Action = std::function<int()>;

int report(const Status& status) {
  if (!status) {
    print_error(status.error());
  }
  return status ? 0 : exit_failure;
}

/// --play and --set take several words, and so also an INPUT that follows them.
struct RenderWords {
  std::vector<std::string> plays;
  std::vector<std::string> sets;

  void sort_into(detail::RenderRequest& request) const {
    const auto is_input = [&request](const std::string& word) {
      const bool found =
          request.input.empty() && word.find('.') != std::string::npos && detail::file_exists(word);
      request.input = found ? word : request.input;
      return found;
    };
    for (const std::string& word : plays) {
      if (!is_input(word)) {
        request.plays.push_back(parsed("--play", word, parse_play,
                                       "CLIP[:LENGTH][:reverse][@START], such as die:0.6@1"));
      }
    }
    for (const std::string& word : sets) {
      if (!is_input(word)) {
        request.sets.push_back(
            parsed("--set", word, parse_set, "EFFECT.PARAM=VALUE, such as flash.amount=0.5"));
      }
    }
    if (request.input.empty()) {
      throw CLI::ValidationError("INPUT must name an image, atlas, model or scene that exists.");
    }
  }
};

void add_actor_options(CLI::App& command, detail::RenderRequest& request, RenderWords& words) {
  command.option_defaults()->group("The actor");
  command.add_option("--material", request.material, "A .fx.toml file")->type_name("FILE");
  command.add_option("--play", words.plays, "Play a preset or a clip of the material")
      ->type_name("CLIP[:LENGTH][:reverse][@START]");
  command.add_option("--set", words.sets, "Set a parameter: 0.5, #ff0000, 1,0, cutout, noise.png")
      ->type_name("EFFECT.PARAM=VALUE");
  add_seed(command, request.seed, "Shift the noise (0)");
  CLI::Option* frame =
      command.add_option("--frame", request.frame, "Show one frame of an atlas")->type_name("NAME");
  command.add_option("--animation", request.animation, "Play an atlas's or a model's animation")
      ->type_name("TAG[:once]")
      ->excludes(frame);
  add_number(command, "--animation-fps", request.animation_fps, 0.01, 1000.0,
             "Frames a second of an atlas's animation (its own, or 10)");
  add_grid_options(command, request);
  add_hide_option(command, request);
  command.add_flag("--pixel-art", request.pixel_art, "Keep to whole texels and hard edges");
}

void add_picture_options(CLI::App& command, detail::RenderRequest& request) {
  command.option_defaults()->group("Time");
  CLI::Option* time =
      add_number(command, "--time", request.pace.time, 0.0, 1e9, "One still, at this second");
  add_number(command, "--fps", request.pace.fps, 0.01, 1000.0, "Frames a second (30)")
      ->excludes(time);
  add_number(command, "--duration", request.pace.duration, 0.0, 1e9,
             "Seconds (until the last clip ends, or one loop)")
      ->excludes(time);

  command.option_defaults()->group("The picture");
  add_number(command, "--scale", request.scale, 0.001, 1e6, "Enlarge the whole picture (1)");
  add_number(command, "--padding", request.padding, 0, 1'000'000,
             "Texels around a sprite (what its effects need)");
  add_parsed(command, "--size", request.size, parse_size, "a size such as 512x512",
             "The canvas, before --scale")
      ->type_name("WxH");
  add_choice<Filter>(command, "--filter", request.filter, {"linear", "nearest"},
                     "How images are sampled");
  add_parsed(command, "--background", request.background, parse_typed_color,
             "a colour such as '#202030'", "Behind everything (clear)")
      ->type_name("COLOR");
  add_choice<Encoding>(command, "--encoding", request.encoding, {"srgb", "linear"},
                       "What the pixels hold (srgb)");
  command.add_option("--view", request.view, "A debug view")->type_name("noise|edge|uv|alpha");
}

constexpr const char* render_example = "For example: actorfx render hero.png --play die -o die.gif";

void add_render(CLI::App& app, Action& action) {
  CLI::App& command = *app.add_subcommand("render", "Render effects to a picture or animation");
  command.footer(render_example);
  const auto options = std::make_shared<RenderOptions>();
  const auto words = std::make_shared<RenderWords>();
  command
      .add_option("INPUT", options->request.input,
                  "An image, atlas, glTF model or scene, or frames: walk%d.png")
      ->type_name("FILE");
  add_output(command, options->output, {".png", ".gif", ".webp"},
             "A .gif, a .webp, a .png (still or sheet), or frames: out/%03d.png");
  add_number(command, "--columns", options->columns, 1, 10'000, "Cells in a row of a sheet");
  command.add_flag("--plist", options->plist, "Write a Cocos .plist beside a sheet");
  command.add_flag("--stats", options->stats, "Print frames, actors and draw calls as JSON");
  add_actor_options(command, options->request, *words);
  add_picture_options(command, options->request);
  command.callback([options, words, &action] {
    words->sort_into(options->request);
    action = [options] { return report(run_render(*options)); };
  });
}

void add_bake(CLI::App& app, Action& action) {
  CLI::App& command = *app.add_subcommand("bake", "Bake many characters' clips to engines' sheets");
  const auto options = std::make_shared<BakeOptions>();
  const auto words = std::make_shared<BakeWords>();
  add_bake_options(command, *options, *words);
  command.callback([options, words, &command, &action] {
    words->sort_into(*options);
    options->settings = typed_bake_settings(command, options->inputs);
    action = [options] { return run_bake(*options) ? 0 : exit_failure; };
  });
}

void add_noise(CLI::App& app, Action& action) {
  CLI::App& command = *app.add_subcommand("noise", "Write a tiling noise texture");
  command.footer("For example: actorfx noise --cells 8 -o noise.png");
  const auto options = std::make_shared<NoiseOptions>();
  detail::NoiseRecipe& recipe = options->recipe;
  add_output(command, options->output, {".png"}, "A greyscale .png");
  add_choice<detail::NoiseKind>(command, "--kind", recipe.kind,
                                {detail::noise_kind_names.begin(), detail::noise_kind_names.end()},
                                "The pattern (perlin)");
  add_number(command, "--size", recipe.size, 2, detail::max_image_side, "Pixels a side (256)");
  add_number(command, "--cells", recipe.cells, 1, 1024, "Cells across the tile (4)");
  add_number(command, "--octaves", recipe.octaves, 1, 8, "Layers of finer detail (3)");
  add_seed(command, recipe.seed, "Another pattern of the same kind (0)");
  command.callback(
      [options, &action] { action = [options] { return report(run_noise(*options)); }; });
}

void add_effects(CLI::App& app, Action& action) {
  CLI::App& command = *app.add_subcommand("effects", "List effects, parameters and presets");
  command.footer("For example: actorfx effects dissolve");
  const auto options = std::make_shared<EffectsOptions>();
  command.add_option("NAME", options->name, "An effect, a preset or a .glsl file")->type_name("");
  command.add_flag("--json", options->json, "Print the whole declarations as JSON");
  command.callback(
      [options, &action] { action = [options] { return report(run_effects(*options)); }; });
}

void add_check(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("check", "Find errors, and settings that will look wrong");
  command.footer("For example: actorfx check zombie.fx.toml");
  const auto paths = std::make_shared<std::vector<std::string>>();
  command.add_option("FILE", *paths, "Materials, effect files, scenes, atlases, images or models")
      ->type_name("")
      ->required();
  command.callback(
      [paths, &action] { action = [paths] { return run_check(*paths) ? 0 : exit_failure; }; });
}

/// One kind of export, with the options that all kinds have.
CLI::App& add_exporter(CLI::App& parent, const std::string& name, const std::string& help,
                       ExportOptions& options) {
  CLI::App& command = *parent.add_subcommand(name, help);
  command.add_option("MATERIAL", options.material, "A .fx.toml file")
      ->type_name("FILE")
      ->required();
  add_output_folder(command, options.output);
  add_choice<detail::Target>(command, "--target", options.target, {"sprite", "mesh"},
                             "What the material draws (sprite)");
  command.add_flag("--force", options.force, "Overwrite files that were edited");
  return command;
}

void add_export(CLI::App& app, Action& action) {
  CLI::App& command = *app.add_subcommand("export", "Export a material to an engine");
  command.footer("For example: actorfx export cocos zombie.fx.toml -o assets/fx");
  command.require_subcommand(1);
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& cocos =
      add_exporter(command, "cocos", "Assets and components for Cocos Creator 3.8", *options);
  cocos.callback(
      [options, &action] { action = [options] { return report(run_export_cocos(*options)); }; });

  const auto dialect = std::make_shared<detail::GlslDialect>();
  CLI::App& glsl = add_exporter(command, "glsl", "Shaders for your own renderer", *options);
  glsl.footer("For example: actorfx export glsl zombie.fx.toml --dialect es300 -o shaders");
  add_choice<detail::GlslDialect>(
      glsl, "--dialect", *dialect,
      {detail::glsl_dialect_names.begin(), detail::glsl_dialect_names.end()},
      "GLSL ES 1.00, ES 3.00 or 3.30")
      ->required();
  glsl.callback([options, dialect, &action] {
    action = [options, dialect] { return report(run_export_glsl(*options, *dialect)); };
  });
}

/// `words` are the arguments in UTF-8, without the program's name.
int run(std::vector<std::string> words) {
  CLI::App app("Shader effects for sprites and meshes.", "actorfx");
  app.footer(render_example);
  app.set_version_flag("--version", "actorfx " ACTORFX_VERSION);
  app.get_formatter()->column_width(38);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // "/art/hero.png" is a path there too.
  Action action;
  add_render(app, action);
  add_bake(app, action);
  add_noise(app, action);
  add_effects(app, action);
  add_check(app, action);
  add_export(app, action);
  try {
    std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
    app.parse(words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& fault) {
    const auto chosen = app.get_subcommands();
    const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + " ";
    print_error({"", 0, fault.what(), "See actorfx " + command + "--help"});
    return exit_usage;
  }
  if (!action) {
    std::fputs(app.help().c_str(), stderr);
    return exit_usage;
  }
  const int status = action();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return report(Error{"", 0, "standard output cannot be written", "Free some space"});
  }
  return status;
}

int run_program(std::vector<std::string> words) {
  set_up_terminal();
  int status = exit_failure;
  try {
    status = run(std::move(words));
  } catch (const std::bad_alloc&) {
    print_error({"", 0, "out of memory, so nothing was written",
                 "Use smaller images, fewer actors, or a lower --scale or --size"});
  }
  end_if_interrupted();
  return status;
}

}  // namespace
}  // namespace actorfx::cli

#ifdef _WIN32
// The arguments of `main` are in the local code page, which cannot spell every file name.
int wmain(int argc, wchar_t** argv) {
  std::vector<std::string> words;
  std::transform(argv + 1, argv + argc, std::back_inserter(words), actorfx::cli::to_utf8);
  return actorfx::cli::run_program(std::move(words));
}
#else
int main(int argc, char** argv) { return actorfx::cli::run_program({argv + 1, argv + argc}); }
#endif
