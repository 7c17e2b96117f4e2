// A library's systems, and the joining of those that name each other into effects.
#pragma once

#include "runtime/compile/effect_compiler.hpp"
#include "script/system_reader.hpp"

#include <deque>

namespace mote::detail::script {

class Catalogue {
public:
    /// One of the script's own systems. A name that is taken is an error.
    void add(Context& context, const Header& header, Draft draft);

    /// Once a script has been read: looks in the media for the systems that it names and the
    /// library lacks.
    void find_missing(Context& context, Inheritance& inheritance, MaterialReader& materials,
                      BlankBlocks& blanks);
    /// After that: builds the script's effects, and again those that were waiting for its systems.
    /// It needs none of the script's statements.
    void link(Context& context);

    /// Whether the diagnostic said that a system was missing which has since been added.
    [[nodiscard]] bool has_answered(const Diagnostic& diagnostic) const;

    /// Takes over each of an earlier catalogue's effects that is as its own is, and lists the
    /// others.
    std::vector<Replacement> succeed(const Catalogue& earlier);

    [[nodiscard]] Effect effect(std::string_view name) const;
    [[nodiscard]] std::span<const LibraryEntry> entries() const { return entries_; }

private:
    struct System {
        /// Null if it has an error.
        SharedDescription description;
        std::vector<std::string> names{};
        /// In `entries_`; none for one that was found in the media.
        std::optional<std::size_t> entry;
        /// The description without the systems that are missing, and how many those are.
        SharedDescription playable;
        std::size_t missing = 0;
    };

    /// Of the script being read.
    struct Fresh {
        std::string name;
        Place place;
        std::vector<Reference> references;
        std::array<std::vector<Note>, 2> advice;
        std::vector<Place> defaults;
    };

    void keep(const Header& header, Draft draft, std::optional<std::size_t> entry);
    void report_on(Context& context, const Fresh& fresh, bool is_target);
    void advise_on_defaults(Context& context) const;
    /// Adds its work to `cost`, in the words of `Limits::expansion`.
    Result<Effect> build(const std::string& name, const LoadOptions& options, std::size_t& cost);

    std::vector<LibraryEntry> entries_;
    std::map<std::string, System, std::less<>> systems_;
    std::deque<Fresh> fresh_;
    EffectCompiler compiler_;
    /// Effects that it no longer gives out, though some world may still play them.
    std::vector<Effect> retired_;
    /// For each name that is missing, the entries that play without it.
    std::map<std::string, std::set<std::string>> waiting_;
    /// The name of the missing system, by the system, line and column of the diagnostic about it.
    std::map<std::tuple<std::string, std::size_t, std::size_t>, std::string> complaints_;
};

} // namespace mote::detail::script
