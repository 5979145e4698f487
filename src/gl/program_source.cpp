#include "gl/program_source.hpp"

#include <bit>
#include <map>
#include <numeric>

#include "core/text.hpp"
#include "gl/data_texture.hpp"

namespace actorfx::detail {
namespace {

constexpr EmbeddedFile gl_shader_files[] = {
#include "gl_shaders.inc"
};

/// GLSL that runs `body`, and then skips `words` of the block, if one of `users` is active.
std::string when_active(InstanceSet users, const std::string& body, std::size_t words) {
  constexpr std::array halves = {"first.x", "fx_high_half(first.x)", "first.y",
                                 "fx_high_half(first.y)"};
  std::string test;
  for (; users != 0; users &= users - 1) {
    const int bit = std::countr_zero(users);
    test += (test.empty() ? "fx_has(" : " || fx_has(") + std::string(halves[bit / 16]) + ", " +
            std::to_string(1 << bit % 16) + ")";
  }
  return "  if (" + test + ") {\n" + body + "    at += " + std::to_string(words) + ";\n  }\n";
}

/// The GLSL that walks a block, and assigns each of `wanted`: an identifier and its component, by
/// the float's offset in an actor's values.
std::string block_reader(const EffectPlan& plan, InstanceSet instances,
                         const std::multimap<int, std::string>& wanted, bool with_head) {
  const bool wide = plan.set_words == 2;
  std::string glsl =
      "void fx_read_block(int texel) {\n  uvec4 first = fx_record(texel);\n"
      "  int at = 4 * texel + " +
      std::to_string(plan.set_words + 1) + ";\n";
  // A block that cannot outgrow its first texel needs no further reads.
  const std::string word =
      plan.most_words_of(instances) <= 4 ? "fx_word_of(first, at + " : "fx_word(at + ";
  glsl += with_head ? std::string("  fx_head[0] = first.") + (wide ? "z;\n" : "y;\n") : "";
  for (std::size_t section = 0; section < block_section_count; ++section) {
    std::string body;
    for (std::size_t i = 0; with_head && i < section_words[section]; ++i) {
      body += "    fx_head[" + std::to_string(head_position(BlockSection{section}) + i) +
              "] = " + word + std::to_string(i) + ");\n";
    }
    if (const InstanceSet users = plan.section_users[section] & instances; users != 0) {
      glsl += when_active(users, body, section_words[section]);
    }
  }
  for (; instances != 0; instances &= instances - 1) {
    const std::span<const int> offsets = plan.offsets_of(std::countr_zero(instances));
    std::string body;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      for (auto [target, end] = wanted.equal_range(offsets[i]); target != end; ++target) {
        body += "    " + target->second + " = fx_float(" + word + std::to_string(i) + "));\n";
      }
    }
    glsl += when_active(instances & ~(instances - 1), body, offsets.size());
  }
  return glsl + "}\n";
}

/// One shader's part of the inputs.
struct InputCode {
  std::string globals;
  std::string shared;                      ///< Assignments.
  std::multimap<int, std::string> values;  ///< As block_reader takes them.

  /// Globals rather than macros, so that an effect's local variable may hide a parameter.
  void add(const ShaderInput& input, const std::string& shared_source) {
    const std::string type(glsl_type(input.count));
    globals += type + " " + input.identifier + " = " + type + "(0.0);\n";
    shared += input.offset < 0 ? "  " + input.identifier + " = " + shared_source + ";\n" : "";
    for (int i = 0; input.offset >= 0 && i < input.count; ++i) {
      values.emplace(input.offset + i,
                     input.identifier + (input.count > 1 ? std::string{'.', "xyzw"[i]} : ""));
    }
  }
};

/// A default is a constant, which can be folded. What a material sets is a uniform, so that editing
/// it compiles nothing.
std::string shared_source(const ShaderInput& input, std::vector<float>& shared) {
  if (input.offset >= 0 ||
      (input.param->type != ParamType::ramp && input.value == input.param->initial.value)) {
    return glsl_literal(input.value);
  }
  const auto offset = static_cast<int>(shared.size());
  shared.insert(shared.end(), input.value.numbers.begin(),
                input.value.numbers.begin() + input.count);
  return glsl_gather("fx_shared[", "]", offset, input.count);
}

}  // namespace

std::string_view gl_shader_file(std::string_view name) {
  return gl_shader_files[index_of(gl_shader_files, name)].text;
}

void ProgramSource::define(std::initializer_list<std::pair<const char*, std::uint32_t>> macros) {
  for (const auto& [name, number] : macros) {
    add_to_both(std::string("#define ") + name + " " + std::to_string(number) + "\n");
  }
  add_to_both("#define FX_DATA_WIDTH " + std::to_string(data_texture_width) + "\n");
  vertex.add("#define FX_VARYING out\n");
  fragment.add("#define FX_VARYING in\n");
}

std::uint32_t head_position(BlockSection section) {
  return static_cast<std::uint32_t>(
      std::accumulate(section_words.begin(), section_words.begin() + section, std::size_t{1}));
}

void add_composition(const Composition& composition, const EffectPlan& plan, int free_varyings,
                     ProgramSource& program) {
  int fragment_floats = 0;
  for (const ShaderInput& input : composition.inputs) {
    fragment_floats += input.in_fragment && input.offset >= 0 ? input.count : 0;
  }
  const bool as_varyings = fragment_floats <= 4 * free_varyings;
  InputCode vertex;
  InputCode fragment;
  for (const ShaderInput& input : composition.inputs) {
    const std::string source = shared_source(input, program.shared);
    if (input.in_vertex || (as_varyings && input.offset >= 0)) {
      vertex.add(input, source);
    }
    if (input.in_fragment) {
      fragment.add(input, source);
    }
  }
  program.shared.resize((program.shared.size() + 3) / 4 * 4);
  program.textures = composition.textures;

  std::string common(gl_shader_file("records"));
  common += as_varyings ? "#define FX_FETCHES_VALUES 0\n" : "#define FX_FETCHES_VALUES 1\n";
  for (const ShaderTexture& texture : composition.textures) {
    common += "uniform sampler2D " + texture.identifier + ";\n";
  }
  if (!program.shared.empty()) {
    common += "uniform vec4 fx_shared[" + std::to_string(program.shared.size() / 4) + "];\n";
  }
  std::string give;
  std::string take;
  if (as_varyings) {
    int at = 0;
    for (const auto& [offset, value] : fragment.values) {
      const std::string varying = "fx_values" + std::to_string(at / 4);
      common += at % 4 == 0 ? "flat FX_VARYING vec4 " + varying + ";\n" : "";
      give += at % 4 == 0 ? "  " + varying + " = vec4(0.0);\n" : "";
      const std::string place = glsl_gather("fx_values", "", at++, 1);
      give += "  " + place + " = " + value + ";\n";
      take += "  " + value + " = " + place + ";\n";
    }
  } else {
    common += "flat FX_VARYING FX_FLAT_INT fx_block;\n";
    give = "  fx_block = FX_FLAT_INT(texel);\n";
    take = "  fx_read_block(int(fx_whole(fx_block)));\n";
  }
  const InstanceSet instances = composition.traits.applies;
  program.add_to_both(common);
  const std::string head_words = std::to_string(head_position(block_section_count));
  program.vertex.add(vertex.globals + "uint fx_head[" + head_words + "];\n" +
                     block_reader(plan, instances, vertex.values, true) +
                     "void fx_load_values(bool is_active, int texel) {\n" + vertex.shared +
                     "  for (int i = 0; i < " + head_words + "; i++) fx_head[i] = uint(0);\n" +
                     "  if (is_active) fx_read_block(texel);\n" + give + "}\n");
  program.fragment.add(fragment.globals +
                       (as_varyings ? "" : block_reader(plan, instances, fragment.values, false)) +
                       "void fx_load_values(bool is_active) {\n" + fragment.shared +
                       (as_varyings ? take : "  if (is_active)" + take) + "}\n");
  program.vertex.add(composition.vertex);
  program.fragment.add(composition.fragment);
}

}  // namespace actorfx::detail
