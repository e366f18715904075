-- One row per subscriber with a tie, score month and diffusion model.
{{ config(enabled=ebb.ranks_subscribers()) }}

with energies as (

    select
        nodes.subscriber_id,
        nodes.score_month,
        choices.model,
        customers.subscriber_id is not null as is_customer,
        nodes.is_seed,
        ranked.node is not null as is_ranked,
        nodes.clique_count,
        case choices.model
            {%- for diffusion in ebb.diffusion_models() %}
            when '{{ diffusion.name }}' then nodes.{{ diffusion.initial }}
            {%- endfor %}
        end as initial_energy,
        choices.steps,
        case choices.model
            {%- for diffusion in ebb.diffusion_models() %}
            when '{{ diffusion.name }}' then diffused.{{ diffusion.name }}
            {%- endfor %}
        end as energy,
        choices.threshold
    from {{ ref('initial_energies') }} as nodes
    inner join {{ ref('diffused_energies') }} as diffused on nodes.node = diffused.node
    inner join {{ ref('diffusion_choices') }} as choices on nodes.score_month = choices.score_month
    left join {{ ref('customers') }} as customers on nodes.subscriber_id = customers.subscriber_id
    {#- Around the targets, energies are right only as far as the targets need them. #}
    {{ 'inner' if ebb.is_targeted() else 'left' }} join {{ ref('ranked_nodes') }} as ranked on nodes.node = ranked.node and ranked.cohort = 'all'

)

select
    *,
    is_ranked and energy > threshold as is_predicted_churner
from energies
