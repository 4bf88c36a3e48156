// Turns the contacts of an engine's substeps into the port's list: the fastest of each pair,
// sorted.
#ifndef PALPA_ADAPTERS_CONTACT_LIST_HPP
#define PALPA_ADAPTERS_CONTACT_LIST_HPP

#include "calls.hpp"

#include <tuple>
#include <vector>

namespace palpa_adapter
{

class ContactList
{
public:
    // Engines report contacts before they close. One counts if it is near, or closes this substep.
    static bool touches(const palpa_port_contact &contact, float substep_seconds)
    {
        constexpr float touching_metres = 0.0005F;
        return -contact.depth <= touching_metres + contact.approach_speed * substep_seconds;
    }

    void begin_substep()
    {
        if (is_listed)
            contacts.clear();
        is_listed = false;
    }

    // Its handles may be in either order.
    void add(palpa_port_contact contact)
    {
        // A host may step many times with nobody listing the contacts.
        constexpr size_t most_contacts = 1 << 20;
        if (contact.first > contact.second) {
            std::swap(contact.first, contact.second);
            contact.normal = {-contact.normal.x, -contact.normal.y, -contact.normal.z};
        }
        if (contacts.size() < most_contacts)
            contacts.push_back(contact);
    }

    // As the port's list_contacts.
    uint32_t list(palpa_port_contact *theirs, uint32_t capacity, size_t stride)
    {
        if (!is_listed) {
            keep_fastest_of_each_pair();
            std::sort(contacts.begin(), contacts.end(),
                      [](const auto &a, const auto &b) { return pair_of(a) < pair_of(b); });
        }
        is_listed = true;
        for (size_t i = 0; i < std::min<size_t>(contacts.size(), capacity); i++)
            std::memcpy(reinterpret_cast<char *>(theirs) + i * stride, &contacts[i],
                        std::min(stride, sizeof contacts[i]));
        return static_cast<uint32_t>(contacts.size());
    }

private:
    static std::pair<palpa_handle, palpa_handle> pair_of(const palpa_port_contact &contact)
    {
        return {contact.first, contact.second};
    }

    // Ties are broken by more than the order of arrival, which may depend on the engine's threads.
    static bool closes_faster(const palpa_port_contact &a, const palpa_port_contact &b)
    {
        return std::tie(a.approach_speed, a.depth, a.point.x, a.point.y, a.point.z) >
               std::tie(b.approach_speed, b.depth, b.point.x, b.point.y, b.point.z);
    }

    // Each pair comes once for every substep, so they are merged before they are sorted.
    void keep_fastest_of_each_pair()
    {
        constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
        size_t mask = 1;
        while (mask < 2 * contacts.size())
            mask = 2 * mask + 1;
        places.assign(mask + 1, 0);
        uint32_t kept = 0;
        for (const palpa_port_contact &contact : contacts) {
            size_t at = ((contact.first * mixer + contact.second) * mixer >> 32) & mask;
            while (places[at] != 0 && pair_of(contacts[places[at] - 1]) != pair_of(contact))
                at = (at + 1) & mask;
            bool is_new = places[at] == 0;
            if (is_new)
                places[at] = ++kept;
            if (is_new || closes_faster(contact, contacts[places[at] - 1]))
                contacts[places[at] - 1] = contact;
        }
        contacts.resize(kept);
    }

    std::vector<palpa_port_contact> contacts;
    std::vector<uint32_t> places; // a hash table of 1 + each pair's index in `contacts`
    bool is_listed = false;
};

} // namespace palpa_adapter

#endif
