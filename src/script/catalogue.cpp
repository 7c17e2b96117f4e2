#include "script/catalogue.hpp"

#include "runtime/advice/parameter_defaults.hpp"

namespace mote::detail::script {

namespace {

SharedDescription without(Description description, const std::set<std::string>& names) {
    std::erase_if(description.members,
                  [&](const Member& member) { return names.contains(member.system); });
    std::erase_if(description.affectors, [&](const Behaviour& affector) {
        const std::optional<SubEmitter> rule = as<SubEmitter>(affector);
        return rule && names.contains(rule->system);
    });
    return std::make_shared<const Description>(std::move(description));
}

} // namespace

void Catalogue::add(Context& context, const Header& header, Draft draft) {
    if (const auto known = systems_.find(header.name);
        known != systems_.end() && known->second.entry) {
        const LibraryEntry& first = entries_[*known->second.entry];
        context.report.error(code::duplicate_system, header.place,
                             concat("the system ", quote(header.name), " is already defined at ",
                                    first.file, ":", first.line, "; that one is kept"));
        return;
    }
    const Source& source = context.script.source;
    entries_.push_back({header.name, {}, source.path(), source.line_of(header.place.offset)});
    keep(header, std::move(draft), entries_.size() - 1);
}

void Catalogue::keep(const Header& header, Draft draft, std::optional<std::size_t> entry) {
    System system{.description = draft.description, .entry = entry, .playable = draft.description};
    for (const Reference& reference : draft.references) {
        system.names.push_back(reference.name);
    }
    systems_.insert_or_assign(header.name, std::move(system));
    fresh_.push_back({header.name, header.place, std::move(draft.references),
                      std::move(draft.advice), std::move(draft.defaults)});
}

void Catalogue::find_missing(Context& context, Inheritance& inheritance, MaterialReader& materials,
                             BlankBlocks& blanks) {
    // By index, since what is found may name more.
    for (std::size_t index = 0; index < fresh_.size(); ++index) { // NOLINT(modernize-loop-convert)
        for (const Reference& reference : fresh_[index].references) {
            const Node* node =
                systems_.contains(reference.name)
                    ? nullptr
                    : context.media.find_definition("particle_system", reference.name,
                                                    reference.place.source->path());
            if (node != nullptr && node->document->source.path() != context.script.source.path() &&
                !header_of(*node, true).is_abstract) {
                context.report.set_system(reference.name.substr(0, 1024));
                const std::optional<Block> block = inheritance.resolve(*node);
                keep(header_of(*node, true),
                     block ? read_system(context, materials, blanks, *block) : Draft(),
                     std::nullopt);
            }
        }
    }
}

void Catalogue::link(Context& context) {
    std::set<std::string_view> targets;
    for (const Fresh& fresh : fresh_) {
        for (const Reference& reference : fresh.references) {
            targets.insert(reference.is_sub_emitter && reference.name != fresh.name
                               ? std::string_view(reference.name)
                               : "");
        }
    }
    // What to build, and where to report if that fails.
    std::map<std::string, Place> due;
    for (const Fresh& fresh : fresh_) {
        context.report.set_system(fresh.name.substr(0, 1024));
        report_on(context, fresh, targets.contains(fresh.name) || waiting_.contains(fresh.name));
        if (auto waiters = waiting_.extract(fresh.name)) {
            for (const std::string& waiter : waiters.mapped()) {
                due.emplace(waiter, fresh.place);
            }
        }
        if (const System& system = systems_.find(fresh.name)->second;
            system.entry && !system.names.empty()) {
            due.emplace(fresh.name, fresh.place);
        } else if (std::size_t cost = 0; system.entry && system.description) {
            entries_[*system.entry].effect = *build(fresh.name, context.options, cost);
        }
    }
    for (const auto& [name, place] : due) {
        context.report.set_system(name.substr(0, 1024));
        constexpr std::string_view cause = "members and sub-emitters";
        std::size_t cost = 0;
        const Result<Effect> built =
            context.expand(0, place, cause) ? build(name, context.options, cost) : Effect();
        if (!built) {
            context.report.error(
                code::cannot_play, place,
                concat("the system ", quote(name), " cannot be played: ", built.reason()));
        }
        context.expand(cost, place, cause);
        if (Effect old =
                std::exchange(entries_[*systems_.find(name)->second.entry].effect, *built)) {
            retired_.push_back(std::move(old));
        }
    }
    if (context.options.advise) {
        advise_on_defaults(context);
    }
    context.report.set_system({});
    fresh_.clear();
}

void Catalogue::advise_on_defaults(Context& context) const {
    std::map<std::string_view, const Fresh*> by_name;
    for (const Fresh& fresh : fresh_) {
        by_name.emplace(fresh.name, &fresh);
    }
    for (const Fresh& fresh : fresh_) {
        const Effect played = effect(fresh.name);
        const auto conflict =
            played ? conflicting_default(*Access::compiled(played)) : std::nullopt;
        if (conflict) {
            // A system that an earlier script supplied has no place in this one.
            const auto holder = by_name.find(conflict->system);
            context.report.set_system(fresh.name.substr(0, 1024));
            context.report.warn(code::conflicting_defaults,
                                holder != by_name.end() ? holder->second->defaults[conflict->index]
                                                        : fresh.place,
                                conflict->message);
        }
    }
}

void Catalogue::report_on(Context& context, const Fresh& fresh, bool is_target) {
    for (const Note& note : fresh.advice[is_target ? 1 : 0]) {
        context.report.add(note);
    }
    for (const Reference& reference : fresh.references) {
        if (!systems_.contains(reference.name)) {
            std::string message =
                concat("the system ", quote(reference.name), " is not found, so this is left out",
                       context.report.wants_search(reference.place) && entries_.size() < 2000
                           ? suggest(reference.name, names_of(entries_))
                           : "");
            const Diagnostic there = reference.place.source->locate(reference.place.offset, 0);
            complaints_[{fresh.name.substr(0, 1024), there.line, there.column}] = reference.name;
            context.report.warn(code::missing_system, reference.place, std::move(message));
        }
    }
}

Result<Effect> Catalogue::build(const std::string& name, const LoadOptions& options,
                                std::size_t& cost) {
    std::vector<std::string_view> reached{name};
    std::vector<SharedDescription> parts;
    for (std::size_t index = 0; index < reached.size() && index <= options.limits.systems;
         ++index) {
        System& system = systems_.find(reached[index])->second;
        if (!system.description) {
            return Failure{concat("it needs ", quote(reached[index]), ", which has an error")};
        }
        cost += 1 + system.names.size() +
                (system.description->affectors.size() + system.description->parameters.size()) / 8;
        std::set<std::string> missing;
        for (const std::string& other : system.names) {
            if (!systems_.contains(other)) {
                missing.insert(other);
                waiting_[other].insert(name);
            } else if (std::ranges::find(reached, other) == reached.end()) {
                reached.emplace_back(other);
            }
        }
        // A system never leaves the catalogue, so the count says which are missing.
        if (std::exchange(system.missing, missing.size()) != missing.size()) {
            system.playable = without(*system.description, missing);
        }
        parts.push_back(system.playable);
    }
    if (parts.size() > options.limits.systems) {
        return Failure{
            concat("it reaches more than the limit of ", options.limits.systems, " systems")};
    }
    return compiler_.compile(std::move(parts), types_in(options.registry), options.limits, cost);
}

bool Catalogue::has_answered(const Diagnostic& diagnostic) const {
    const auto found = complaints_.find({diagnostic.system, diagnostic.line, diagnostic.column});
    return diagnostic.code == code::missing_system && found != complaints_.end() &&
           systems_.contains(found->second);
}

std::vector<Replacement> Catalogue::succeed(const Catalogue& earlier) {
    std::vector<Effect> known;
    std::ranges::transform(earlier.entries_, std::back_inserter(known), &LibraryEntry::effect);
    for (LibraryEntry& entry : entries_) {
        if (const Effect before = earlier.effect(entry.name);
            before && entry.effect &&
            Access::compiled(before)->source == Access::compiled(entry.effect)->source) {
            entry.effect = before;
        }
    }
    std::ranges::copy(earlier.retired_, std::back_inserter(known));
    retired_.clear();
    std::vector<Replacement> replacements;
    for (const Effect& before : known) {
        if (const Effect after =
                before ? effect(Access::compiled(before)->systems.front().description.name)
                       : Effect();
            before && !after) {
            retired_.push_back(before);
        } else if (before && before != after) {
            replacements.push_back({before, after});
        }
    }
    return replacements;
}

Effect Catalogue::effect(std::string_view name) const {
    const auto found = systems_.find(name);
    return found != systems_.end() && found->second.entry ? entries_[*found->second.entry].effect
                                                          : Effect();
}

} // namespace mote::detail::script
