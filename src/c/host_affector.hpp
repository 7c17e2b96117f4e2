// An affector that a host describes at run time, and runs through callbacks.
#pragma once

#include <mote/mote.h>
#include <mote/runtime/detail/implementation.hpp>

namespace mote::c {

/// The host's description, with its own copies of the texts.
struct AffectorDefinition : std::enable_shared_from_this<AffectorDefinition> {
    struct Named {
        std::string name;
        Floats initial;
        ParameterInfo info{};
    };

    explicit AffectorDefinition(const mote_affector& given);

    /// Its pointers to texts and arrays are not valid.
    mote_affector callbacks;
    std::string name;
    std::vector<Named> settings;
    std::vector<Named> attributes;
};

/// The state of one stage.
struct HostAffector {
    /// The settings must have been checked.
    HostAffector(const AffectorDefinition& type, std::span<const Setting> settings);

    void declare(Parameters& list);

    std::shared_ptr<const AffectorDefinition> definition;
    std::vector<mote_floats> values;
};

/// The parts that it needs, in the order of a stage's `offsets`.
std::vector<detail::PartInfo> needs_of(const AffectorDefinition& definition);
detail::StageKernels kernels_of(const AffectorDefinition& definition);

} // namespace mote::c
