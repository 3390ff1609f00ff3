// What a release offered, written by record/record.py. Do not edit.
mod of_arbitree {
fn AccessError_message_field(it: &mut arbitree::AccessError, value: std::string::String) { if let arbitree::AccessError { message: field, .. } = it { *field = value; } }
fn AccessError_name_field(it: &mut arbitree::AccessError, value: std::string::String) { if let arbitree::AccessError { name: field, .. } = it { *field = value; } }
fn AccessError_traits(it: arbitree::AccessError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn ActionDeclaration_args_field(it: &mut arbitree::ActionDeclaration, value: std::vec::Vec<(std::string::String, arbitree::Type)>) { if let arbitree::ActionDeclaration { args: field, .. } = it { *field = value; } }
fn ActionDeclaration_name_field(it: &mut arbitree::ActionDeclaration, value: std::string::String) { if let arbitree::ActionDeclaration { name: field, .. } = it { *field = value; } }
fn ActionDeclaration_returns_field(it: &mut arbitree::ActionDeclaration, value: std::vec::Vec<(std::string::String, arbitree::Type)>) { if let arbitree::ActionDeclaration { returns: field, .. } = it { *field = value; } }
fn ActionDeclaration_traits(it: arbitree::ActionDeclaration) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Action_arg<'a>(a0: arbitree::Action<'a>, a1: &str) -> std::option::Option<arbitree::ValueRef<'a>> { <arbitree::Action<'a>>::arg(a0, a1) }
fn Action_args<'a>(a0: arbitree::Action<'a>) -> impl std::iter::Iterator<Item = (&'a str, arbitree::ValueRef<'a>)> { <arbitree::Action<'a>>::args(a0) }
fn Action_id<'a>(a0: arbitree::Action<'a>) -> u64 { <arbitree::Action<'a>>::id(a0) }
fn Action_name<'a>(a0: arbitree::Action<'a>) -> &'a str { <arbitree::Action<'a>>::name(a0) }
fn Action_traits<'a>(it: arbitree::Action<'a>) -> impl std::clone::Clone + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Action_traits_2<'own>(it: arbitree::Action<'own>) -> impl serde::ser::Serialize + std::fmt::Debug { it }
fn Agent_brain<'it>(a0: &'it arbitree::Agent) -> &'it arbitree::Brain { <arbitree::Agent>::brain(a0) }
fn Agent_command<'it>(a0: &'it arbitree::Agent) -> arbitree::Command<'it> { <arbitree::Agent>::command(a0) }
fn Agent_evaluate<'it, C: std::any::Any>(a0: &'it arbitree::Agent, a1: &arbitree::Expression, a2: &C) -> arbitree::Value { <arbitree::Agent>::evaluate::<C>(a0, a1, a2) }
fn Agent_fill<'it>(a0: &'it mut arbitree::Agent, a1: arbitree::ListInput) -> arbitree::ListWriter<'it> { <arbitree::Agent>::fill(a0, a1) }
fn Agent_finish<'it>(a0: &'it mut arbitree::Agent, a1: u64, a2: bool, a3: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Agent>::finish(a0, a1, a2, a3) }
fn Agent_first_plan<'it, C: std::any::Any>(a0: &'it arbitree::Agent, a1: &C) -> std::option::Option<arbitree::PlanOutcome> { <arbitree::Agent>::first_plan::<C>(a0, a1) }
fn Agent_get<'it>(a0: &'it arbitree::Agent, a1: &str) -> std::option::Option<arbitree::ValueRef<'it>> { <arbitree::Agent>::get(a0, a1) }
fn Agent_halt<'it, C: std::any::Any>(a0: &'it mut arbitree::Agent, a1: &mut C) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Agent>::halt::<C>(a0, a1) }
fn Agent_inputs_json<'it>(a0: &'it arbitree::Agent) -> serde_json::Value { <arbitree::Agent>::inputs_json(a0) }
fn Agent_memory_json<'it>(a0: &'it arbitree::Agent) -> serde_json::Value { <arbitree::Agent>::memory_json(a0) }
fn Agent_migrate<'it>(a0: &'it mut arbitree::Agent, a1: &arbitree::Brain) { <arbitree::Agent>::migrate(a0, a1) }
fn Agent_open_actions<'it>(a0: &'it arbitree::Agent) -> impl std::iter::Iterator<Item = arbitree::Action<'it>> { <arbitree::Agent>::open_actions(a0) }
fn Agent_post<'it>(a0: &'it mut arbitree::Agent, a1: arbitree::EventId) { <arbitree::Agent>::post(a0, a1) }
fn Agent_post_named<'it>(a0: &'it mut arbitree::Agent, a1: &str) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Agent>::post_named(a0, a1) }
fn Agent_set<'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Agent, a1: arbitree::Input<T>, a2: T::Ref<'_>) { <arbitree::Agent>::set::<T>(a0, a1, a2) }
fn Agent_set_inputs<'it>(a0: &'it mut arbitree::Agent, a1: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Agent>::set_inputs(a0, a1) }
fn Agent_set_memory<'it>(a0: &'it mut arbitree::Agent, a1: &str, a2: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Agent>::set_memory(a0, a1, a2) }
fn Agent_set_named<'it>(a0: &'it mut arbitree::Agent, a1: &str, a2: arbitree::ValueRef<'_>) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Agent>::set_named(a0, a1, a2) }
fn Agent_shared_state<'it, T: 'static>(a0: &'it arbitree::Agent, a1: &str) -> std::option::Option<&'it T> { <arbitree::Agent>::shared_state::<T>(a0, a1) }
fn Agent_snapshot<'it>(a0: &'it arbitree::Agent) -> arbitree::Snapshot { <arbitree::Agent>::snapshot(a0) }
fn Agent_tick<'it, C: std::any::Any>(a0: &'it mut arbitree::Agent, a1: &mut C, a2: f64) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Agent>::tick::<C>(a0, a1, a2) }
fn Agent_tick_observed<'it, C: std::any::Any>(a0: &'it mut arbitree::Agent, a1: &mut C, a2: f64, a3: &mut dyn arbitree::Observer) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Agent>::tick_observed::<C>(a0, a1, a2, a3) }
fn Agent_tick_traced<'it, C: std::any::Any>(a0: &'it mut arbitree::Agent, a1: &mut C, a2: f64, a3: &mut arbitree::Trace) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Agent>::tick_traced::<C>(a0, a1, a2, a3) }
fn Agent_time<'it>(a0: &'it arbitree::Agent) -> f64 { <arbitree::Agent>::time(a0) }
fn Agent_traits(it: arbitree::Agent) -> impl std::fmt::Debug { it }
fn Agent_traits_2<S: std::clone::Clone>(it: arbitree::Agent<S>) -> impl std::clone::Clone { it }
fn Agent_traits_3<S>(it: arbitree::Agent<S>) -> impl std::marker::Send where S: std::marker::Send { it }
fn Agent_traits_4<S>(it: arbitree::Agent<S>) -> impl std::marker::Sync where S: std::marker::Sync { it }
fn Answer_of<'a>(a0: &'a arbitree::Agent) -> arbitree::step::Answer<'a> { <arbitree::step::Answer<'a>>::of(a0) }
fn Answer_traits<'a>(it: arbitree::step::Answer<'a>) -> impl serde::ser::Serialize + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Arg_traits<T>(it: arbitree::Arg<T>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn BallotReport_child_field(it: &mut arbitree::BallotReport, value: arbitree::NodeId) { if let arbitree::BallotReport { child: field, .. } = it { *field = value; } }
fn BallotReport_priority_field(it: &mut arbitree::BallotReport, value: f64) { if let arbitree::BallotReport { priority: field, .. } = it { *field = value; } }
fn BallotReport_traits(it: arbitree::BallotReport) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn BallotReport_votes_field(it: &mut arbitree::BallotReport, value: std::vec::Vec<arbitree::VoteReport>) { if let arbitree::BallotReport { votes: field, .. } = it { *field = value; } }
fn BallotReport_weight_field(it: &mut arbitree::BallotReport, value: f64) { if let arbitree::BallotReport { weight: field, .. } = it { *field = value; } }
fn Ballot_abstains<'it>(a0: &'it arbitree::Ballot) -> bool { <arbitree::Ballot>::abstains(a0) }
fn Ballot_child_field(it: &mut arbitree::Ballot, value: arbitree::NodeId) { if let arbitree::Ballot { child: field, .. } = it { *field = value; } }
fn Ballot_priority_field(it: &mut arbitree::Ballot, value: f64) { if let arbitree::Ballot { priority: field, .. } = it { *field = value; } }
fn Ballot_status_field(it: &mut arbitree::Ballot, value: arbitree::Status) { if let arbitree::Ballot { status: field, .. } = it { *field = value; } }
fn Ballot_traits(it: arbitree::Ballot) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Ballot_weight_field(it: &mut arbitree::Ballot, value: f64) { if let arbitree::Ballot { weight: field, .. } = it { *field = value; } }
fn Blocked_goal_field(it: &mut arbitree::Blocked, value: std::string::String) { if let arbitree::Blocked { goal: field, .. } = it { *field = value; } }
fn Blocked_limit_field(it: &mut arbitree::Blocked, value: bool) { if let arbitree::Blocked { limit: field, .. } = it { *field = value; } }
fn Blocked_obstacles_field(it: &mut arbitree::Blocked, value: std::vec::Vec<std::string::String>) { if let arbitree::Blocked { obstacles: field, .. } = it { *field = value; } }
fn Blocked_traits(it: arbitree::Blocked) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Blueprint_action(a0: arbitree::build::Blueprint, a1: &str, a2: &[(&str, arbitree::Type)], a3: &[(&str, arbitree::Type)]) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::action(a0, a1, a2, a3) }
fn Blueprint_compile<'it>(a0: &'it arbitree::build::Blueprint, a1: &arbitree::Registry) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree::build::Blueprint>::compile(a0, a1) }
fn Blueprint_define(a0: arbitree::build::Blueprint, a1: &str, a2: &str) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::define(a0, a1, a2) }
fn Blueprint_document<'it>(a0: &'it arbitree::build::Blueprint) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree::build::Blueprint>::document(a0) }
fn Blueprint_event(a0: arbitree::build::Blueprint, a1: &str) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::event(a0, a1) }
fn Blueprint_input(a0: arbitree::build::Blueprint, a1: &str, a2: arbitree::Type) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::input(a0, a1, a2) }
fn Blueprint_list_input(a0: arbitree::build::Blueprint, a1: &str, a2: &[(&str, arbitree::Type)]) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::list_input(a0, a1, a2) }
fn Blueprint_memory(a0: arbitree::build::Blueprint, a1: &str, a2: impl std::convert::Into<arbitree::Value>) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::memory(a0, a1, a2) }
fn Blueprint_motor(a0: arbitree::build::Blueprint, a1: &str, a2: arbitree::Type) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::motor(a0, a1, a2) }
fn Blueprint_new(a0: arbitree::build::Node) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::new(a0) }
fn Blueprint_param(a0: arbitree::build::Blueprint, a1: &str, a2: f64, a3: std::ops::RangeInclusive<f64>) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::param(a0, a1, a2, a3) }
fn Blueprint_traits(it: arbitree::build::Blueprint) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Blueprint_tree(a0: arbitree::build::Blueprint, a1: &str, a2: &[(&str, arbitree::Type)], a3: arbitree::build::Node) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::tree(a0, a1, a2, a3) }
fn Blueprint_with(a0: arbitree::build::Blueprint, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Blueprint { <arbitree::build::Blueprint>::with(a0, a1, a2) }
fn Brain_actions<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::ActionDeclaration] { <arbitree::Brain>::actions(a0) }
fn Brain_check(a0: &arbitree::Document, a1: &arbitree::Registry) -> arbitree::Diagnostics { <arbitree::Brain>::check(a0, a1) }
fn Brain_check_inputs<'it>(a0: &'it arbitree::Brain, a1: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Brain>::check_inputs(a0, a1) }
fn Brain_compile(a0: &arbitree::Document, a1: &arbitree::Registry) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree::Brain>::compile(a0, a1) }
fn Brain_document<'it>(a0: &'it arbitree::Brain) -> &'it arbitree::Document { <arbitree::Brain>::document(a0) }
fn Brain_event<'it>(a0: &'it arbitree::Brain, a1: &str) -> std::result::Result<arbitree::EventId, arbitree::AccessError> { <arbitree::Brain>::event(a0, a1) }
fn Brain_events<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::Declaration] { <arbitree::Brain>::events(a0) }
fn Brain_expression<'it>(a0: &'it arbitree::Brain, a1: &str) -> std::result::Result<arbitree::Expression, arbitree::Diagnostics> { <arbitree::Brain>::expression(a0, a1) }
fn Brain_find<'it>(a0: &'it arbitree::Brain, a1: &str) -> std::vec::Vec<arbitree::NodeId> { <arbitree::Brain>::find(a0, a1) }
fn Brain_fingerprint<'it>(a0: &'it arbitree::Brain) -> u64 { <arbitree::Brain>::fingerprint(a0) }
fn Brain_identity<'it>(a0: &'it arbitree::Brain, a1: arbitree::NodeId) -> std::string::String { <arbitree::Brain>::identity(a0, a1) }
fn Brain_input<'it, T: arbitree::Scalar>(a0: &'it arbitree::Brain, a1: &str) -> std::result::Result<arbitree::Input<T>, arbitree::AccessError> { <arbitree::Brain>::input::<T>(a0, a1) }
fn Brain_inputs<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::Declaration] { <arbitree::Brain>::inputs(a0) }
fn Brain_list_input<'it>(a0: &'it arbitree::Brain, a1: &str) -> std::result::Result<arbitree::ListInput, arbitree::AccessError> { <arbitree::Brain>::list_input(a0, a1) }
fn Brain_load(a0: impl std::convert::AsRef<std::path::Path>, a1: &arbitree::Registry) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree::Brain>::load(a0, a1) }
fn Brain_location<'it>(a0: &'it arbitree::Brain, a1: arbitree::NodeId) -> std::string::String { <arbitree::Brain>::location(a0, a1) }
fn Brain_memory<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::Declaration] { <arbitree::Brain>::memory(a0) }
fn Brain_migrate<'it>(a0: &'it arbitree::Brain, a1: &arbitree::Snapshot) -> std::result::Result<arbitree::Agent, arbitree::SnapshotError> { <arbitree::Brain>::migrate(a0, a1) }
fn Brain_motor<'it, T: arbitree::Scalar>(a0: &'it arbitree::Brain, a1: &str) -> std::result::Result<arbitree::Motor<T>, arbitree::AccessError> { <arbitree::Brain>::motor::<T>(a0, a1) }
fn Brain_motors<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::Declaration] { <arbitree::Brain>::motors(a0) }
fn Brain_name<'it>(a0: &'it arbitree::Brain) -> &'it str { <arbitree::Brain>::name(a0) }
fn Brain_nodes<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::NodeInfo] { <arbitree::Brain>::nodes(a0) }
fn Brain_params<'it>(a0: &'it arbitree::Brain) -> &'it [arbitree::Param] { <arbitree::Brain>::params(a0) }
fn Brain_parse(a0: &str, a1: &arbitree::Registry) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree::Brain>::parse(a0, a1) }
fn Brain_pointer<'it>(a0: &'it arbitree::Brain, a1: arbitree::NodeId) -> std::string::String { <arbitree::Brain>::pointer(a0, a1) }
fn Brain_reads<'it>(a0: &'it arbitree::Brain, a1: &str) -> bool { <arbitree::Brain>::reads(a0, a1) }
fn Brain_restore<'it>(a0: &'it arbitree::Brain, a1: &arbitree::Snapshot) -> std::result::Result<arbitree::Agent, arbitree::SnapshotError> { <arbitree::Brain>::restore(a0, a1) }
fn Brain_spawn<'it>(a0: &'it arbitree::Brain, a1: u64) -> arbitree::Agent { <arbitree::Brain>::spawn(a0, a1) }
fn Brain_traits(it: arbitree::Brain) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Brain_warnings<'it>(a0: &'it arbitree::Brain) -> &'it arbitree::Diagnostics { <arbitree::Brain>::warnings(a0) }
fn Brain_world<'it>(a0: &'it arbitree::Brain) -> std::option::Option<&'it str> { <arbitree::Brain>::world(a0) }
fn CHILDREN_value() -> usize { arbitree::limits::CHILDREN }
fn Command_get<'a, T: arbitree::Scalar>(a0: arbitree::Command<'a>, a1: arbitree::Motor<T>) -> std::option::Option<T::Ref<'a>> { <arbitree::Command<'a>>::get::<T>(a0, a1) }
fn Command_halts<'a>(a0: arbitree::Command<'a>) -> impl std::iter::Iterator<Item = arbitree::Action<'a>> { <arbitree::Command<'a>>::halts(a0) }
fn Command_motors<'a>(a0: arbitree::Command<'a>) -> impl std::iter::Iterator<Item = (&'a str, arbitree::ValueRef<'a>, arbitree::NodeId)> { <arbitree::Command<'a>>::motors(a0) }
fn Command_named<'a>(a0: arbitree::Command<'a>, a1: &str) -> std::option::Option<arbitree::ValueRef<'a>> { <arbitree::Command<'a>>::named(a0, a1) }
fn Command_priority<'a>(a0: arbitree::Command<'a>) -> std::option::Option<f64> { <arbitree::Command<'a>>::priority(a0) }
fn Command_source<'a, T>(a0: arbitree::Command<'a>, a1: arbitree::Motor<T>) -> std::option::Option<arbitree::NodeId> { <arbitree::Command<'a>>::source::<T>(a0, a1) }
fn Command_starts<'a>(a0: arbitree::Command<'a>) -> impl std::iter::Iterator<Item = arbitree::Action<'a>> { <arbitree::Command<'a>>::starts(a0) }
fn Command_status<'a>(a0: arbitree::Command<'a>) -> arbitree::Status { <arbitree::Command<'a>>::status(a0) }
fn Command_traits<'a>(it: arbitree::Command<'a>) -> impl std::clone::Clone + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Command_traits_2<'own>(it: arbitree::Command<'own>) -> impl serde::ser::Serialize + std::fmt::Debug { it }
fn CrowdError_failures_field(it: &mut arbitree::CrowdError, value: std::vec::Vec<(usize, arbitree::TickError)>) { if let arbitree::CrowdError { failures: field, .. } = it { *field = value; } }
fn CrowdError_traits(it: arbitree::CrowdError) -> impl std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Crowd_agent<'it>(a0: &'it mut arbitree::Crowd, a1: usize) -> arbitree::Member<'it> { <arbitree::Crowd>::agent(a0, a1) }
fn Crowd_brain<'it>(a0: &'it arbitree::Crowd) -> &'it arbitree::Brain { <arbitree::Crowd>::brain(a0) }
fn Crowd_command<'it>(a0: &'it arbitree::Crowd, a1: usize) -> arbitree::Command<'it> { <arbitree::Crowd>::command(a0, a1) }
fn Crowd_for_each<'it, C>(a0: &'it mut arbitree::Crowd, a1: &mut [C], a2: impl std::ops::FnMut(&mut arbitree::Member<'_>, &mut C)) { <arbitree::Crowd>::for_each::<C>(a0, a1, a2) }
fn Crowd_is_empty<'it>(a0: &'it arbitree::Crowd) -> bool { <arbitree::Crowd>::is_empty(a0) }
fn Crowd_len<'it>(a0: &'it arbitree::Crowd) -> usize { <arbitree::Crowd>::len(a0) }
fn Crowd_migrate<'it>(a0: &'it mut arbitree::Crowd, a1: &arbitree::Brain) { <arbitree::Crowd>::migrate(a0, a1) }
fn Crowd_new(a0: &arbitree::Brain) -> arbitree::Crowd { <arbitree::Crowd>::new(a0) }
fn Crowd_par_for_each<'it, C: std::marker::Send>(a0: &'it mut arbitree::Crowd, a1: &mut [C], a2: impl std::ops::Fn(&mut arbitree::Member<'_>, &mut C) + std::marker::Sync) { <arbitree::Crowd>::par_for_each::<C>(a0, a1, a2) }
fn Crowd_par_tick<'it, C: std::any::Any + std::marker::Send>(a0: &'it mut arbitree::Crowd, a1: &mut [C], a2: f64) -> std::result::Result<(), arbitree::CrowdError> { <arbitree::Crowd>::par_tick::<C>(a0, a1, a2) }
fn Crowd_push<'it>(a0: &'it mut arbitree::Crowd, a1: arbitree::Agent) -> std::result::Result<usize, arbitree::SnapshotError> { <arbitree::Crowd>::push(a0, a1) }
fn Crowd_spawn<'it>(a0: &'it mut arbitree::Crowd, a1: u64) -> usize { <arbitree::Crowd>::spawn(a0, a1) }
fn Crowd_swap_remove<'it>(a0: &'it mut arbitree::Crowd, a1: usize) { <arbitree::Crowd>::swap_remove(a0, a1) }
fn Crowd_tick<'it, C: std::any::Any>(a0: &'it mut arbitree::Crowd, a1: &mut [C], a2: f64) -> std::result::Result<(), arbitree::CrowdError> { <arbitree::Crowd>::tick::<C>(a0, a1, a2) }
fn Crowd_traits(it: arbitree::Crowd) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Crowd_with_capacity(a0: &arbitree::Brain, a1: usize) -> arbitree::Crowd { <arbitree::Crowd>::with_capacity(a0, a1) }
fn DIAGNOSTICS_value() -> usize { arbitree::limits::DIAGNOSTICS }
fn DT_SECONDS_value() -> f64 { arbitree::limits::DT_SECONDS }
fn DVec2_traits(it: glam::DVec2) -> impl arbitree::Scalar { it }
fn DVec3_traits(it: glam::DVec3) -> impl arbitree::Scalar { it }
fn Declaration_name_field(it: &mut arbitree::Declaration, value: std::string::String) { if let arbitree::Declaration { name: field, .. } = it { *field = value; } }
fn Declaration_shape_field(it: &mut arbitree::Declaration, value: arbitree::Shape) { if let arbitree::Declaration { shape: field, .. } = it { *field = value; } }
fn Declaration_summary_field(it: &mut arbitree::Declaration, value: std::string::String) { if let arbitree::Declaration { summary: field, .. } = it { *field = value; } }
fn Declaration_traits(it: arbitree::Declaration) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Diagnostic_about(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>) -> arbitree::Diagnostic { <arbitree::Diagnostic>::about(a0, a1) }
fn Diagnostic_column_field(it: &mut arbitree::Diagnostic, value: usize) { if let arbitree::Diagnostic { column: field, .. } = it { *field = value; } }
fn Diagnostic_error(a0: &arbitree::Source, a1: std::ops::Range<usize>, a2: impl std::convert::Into<std::string::String>) -> arbitree::Diagnostic { <arbitree::Diagnostic>::error(a0, a1, a2) }
fn Diagnostic_file_field(it: &mut arbitree::Diagnostic, value: std::string::String) { if let arbitree::Diagnostic { file: field, .. } = it { *field = value; } }
fn Diagnostic_help_field(it: &mut arbitree::Diagnostic, value: std::option::Option<std::string::String>) { if let arbitree::Diagnostic { help: field, .. } = it { *field = value; } }
fn Diagnostic_line_field(it: &mut arbitree::Diagnostic, value: usize) { if let arbitree::Diagnostic { line: field, .. } = it { *field = value; } }
fn Diagnostic_message_field(it: &mut arbitree::Diagnostic, value: std::string::String) { if let arbitree::Diagnostic { message: field, .. } = it { *field = value; } }
fn Diagnostic_severity_field(it: &mut arbitree::Diagnostic, value: arbitree::Severity) { if let arbitree::Diagnostic { severity: field, .. } = it { *field = value; } }
fn Diagnostic_span_field(it: &mut arbitree::Diagnostic, value: std::ops::Range<usize>) { if let arbitree::Diagnostic { span: field, .. } = it { *field = value; } }
fn Diagnostic_traits(it: arbitree::Diagnostic) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Diagnostic_warning(a0: &arbitree::Source, a1: std::ops::Range<usize>, a2: impl std::convert::Into<std::string::String>) -> arbitree::Diagnostic { <arbitree::Diagnostic>::warning(a0, a1, a2) }
fn Diagnostic_with_help(a0: arbitree::Diagnostic, a1: impl std::convert::Into<std::string::String>) -> arbitree::Diagnostic { <arbitree::Diagnostic>::with_help(a0, a1) }
fn Diagnostic_with_suggestion<'a>(a0: arbitree::Diagnostic, a1: &str, a2: impl std::iter::IntoIterator<Item = &'a str>) -> arbitree::Diagnostic { <arbitree::Diagnostic>::with_suggestion(a0, a1, a2) }
fn Diagnostics_has_errors<'it>(a0: &'it arbitree::Diagnostics) -> bool { <arbitree::Diagnostics>::has_errors(a0) }
fn Diagnostics_push<'it>(a0: &'it mut arbitree::Diagnostics, a1: arbitree::Diagnostic) { <arbitree::Diagnostics>::push(a0, a1) }
fn Diagnostics_traits(it: arbitree::Diagnostics) -> impl serde::ser::Serialize + std::clone::Clone + std::convert::From<arbitree::Diagnostic> + std::default::Default + std::error::Error + std::fmt::Debug + std::fmt::Display + std::iter::Extend<arbitree::Diagnostic> + std::iter::IntoIterator<Item = arbitree::Diagnostic, IntoIter = std::vec::IntoIter<arbitree::Diagnostic>> + std::marker::Send + std::marker::Sync + std::ops::Deref<Target = [arbitree::Diagnostic]> { it }
fn Document_from_value(a0: &str, a1: &serde_json::Value) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree::Document>::from_value(a0, a1) }
fn Document_imported<'it>(a0: &'it arbitree::Document) -> bool { <arbitree::Document>::imported(a0) }
fn Document_parse(a0: arbitree::Source, a1: &arbitree::Registry) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree::Document>::parse(a0, a1) }
fn Document_read(a0: impl std::convert::AsRef<std::path::Path>, a1: &arbitree::Registry) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree::Document>::read(a0, a1) }
fn Document_read_within(a0: impl std::convert::AsRef<std::path::Path>, a1: impl std::convert::AsRef<std::path::Path>, a2: &arbitree::Registry) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree::Document>::read_within(a0, a1, a2) }
fn Document_sources<'it>(a0: &'it arbitree::Document) -> &'it [arbitree::Source] { <arbitree::Document>::sources(a0) }
fn Document_text<'it>(a0: &'it arbitree::Document) -> &'it str { <arbitree::Document>::text(a0) }
fn Document_traits(it: arbitree::Document) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Document_traits_2<'de>(it: arbitree::Document) -> impl serde::de::Deserialize<'de> { it }
fn Document_with_includes(a0: arbitree::Source, a1: &arbitree::Registry, a2: &mut dyn std::ops::FnMut(&std::path::Path) -> std::result::Result<arbitree::Source, arbitree::Diagnostics>) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree::Document>::with_includes(a0, a1, a2) }
fn Document_with_param(a0: arbitree::Document, a1: &str, a2: impl std::convert::Into<arbitree::Value>) -> arbitree::Document { <arbitree::Document>::with_param(a0, a1, a2) }
fn Document_world<'it>(a0: &'it arbitree::Document) -> std::option::Option<&'it str> { <arbitree::Document>::world(a0) }
fn DtError_traits(it: arbitree::DtError) -> impl std::clone::Clone + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn EXPANDED_BYTES_value() -> usize { arbitree::limits::EXPANDED_BYTES }
fn EXPRESSION_BYTES_value() -> usize { arbitree::limits::EXPRESSION_BYTES }
fn EXPRESSION_DEPTH_value() -> usize { arbitree::limits::EXPRESSION_DEPTH }
fn EXPRESSION_OPERATIONS_value() -> usize { arbitree::limits::EXPRESSION_OPERATIONS }
fn Election_ballots<'e, 'a, 'it>(a0: &'it arbitree::Election<'e, 'a>) -> &'it [arbitree::Ballot] { <arbitree::Election<'e, 'a>>::ballots(a0) }
fn Election_take<'e, 'a, 'it>(a0: &'it mut arbitree::Election<'e, 'a>, a1: usize) { <arbitree::Election<'e, 'a>>::take(a0, a1) }
fn Election_take_motor<'e, 'a, 'it>(a0: &'it mut arbitree::Election<'e, 'a>, a1: usize, a2: &str) { <arbitree::Election<'e, 'a>>::take_motor(a0, a1, a2) }
fn Election_traits<'a, 'own>(it: arbitree::Election<'own, 'a>) -> impl std::ops::Deref<Target = arbitree::Tick<'a>> { it }
fn Election_traits_2<'own>(it: arbitree::Election<'own, 'own>) -> impl std::ops::DerefMut { it }
fn Election_value<'e, 'a, 'it, T: arbitree::Scalar>(a0: &'it arbitree::Election<'e, 'a>, a1: usize, a2: arbitree::Motor<T>) -> std::option::Option<T::Ref<'it>> { <arbitree::Election<'e, 'a>>::value::<T>(a0, a1, a2) }
fn Election_votes<'e, 'a, 'it>(a0: &'it arbitree::Election<'e, 'a>, a1: usize) -> impl std::iter::Iterator<Item = (&'it str, arbitree::ValueRef<'it>)> { <arbitree::Election<'e, 'a>>::votes(a0, a1) }
fn EventId_traits(it: arbitree::EventId) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Event_Ballot_child_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Ballot { child: field, .. } = it { *field = value; } }
fn Event_Ballot_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Ballot { node: field, .. } = it { *field = value; } }
fn Event_Ballot_priority_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Ballot { priority: field, .. } = it { *field = value; } }
fn Event_Ballot_weight_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Ballot { weight: field, .. } = it { *field = value; } }
fn Event_Began_time_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Began { time: field, .. } = it { *field = value; } }
fn Event_Commanded_motor_field(it: &mut arbitree::Event, value: usize) { if let arbitree::Event::Commanded { motor: field, .. } = it { *field = value; } }
fn Event_Commanded_priority_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Commanded { priority: field, .. } = it { *field = value; } }
fn Event_Commanded_source_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Commanded { source: field, .. } = it { *field = value; } }
fn Event_Commanded_value_field(it: &mut arbitree::Event, value: arbitree::Value) { if let arbitree::Event::Commanded { value: field, .. } = it { *field = value; } }
fn Event_Erred_message_field(it: &mut arbitree::Event, value: std::string::String) { if let arbitree::Event::Erred { message: field, .. } = it { *field = value; } }
fn Event_Erred_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Erred { node: field, .. } = it { *field = value; } }
fn Event_Forced_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Forced { node: field, .. } = it { *field = value; } }
fn Event_Halted_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Halted { node: field, .. } = it { *field = value; } }
fn Event_InState_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::InState { node: field, .. } = it { *field = value; } }
fn Event_InState_state_field(it: &mut arbitree::Event, value: usize) { if let arbitree::Event::InState { state: field, .. } = it { *field = value; } }
fn Event_Logged_message_field(it: &mut arbitree::Event, value: std::string::String) { if let arbitree::Event::Logged { message: field, .. } = it { *field = value; } }
fn Event_Logged_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Logged { node: field, .. } = it { *field = value; } }
fn Event_Offered_motor_field(it: &mut arbitree::Event, value: usize) { if let arbitree::Event::Offered { motor: field, .. } = it { *field = value; } }
fn Event_Offered_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Offered { node: field, .. } = it { *field = value; } }
fn Event_Offered_source_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Offered { source: field, .. } = it { *field = value; } }
fn Event_Offered_value_field(it: &mut arbitree::Event, value: arbitree::Value) { if let arbitree::Event::Offered { value: field, .. } = it { *field = value; } }
fn Event_Planned_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Planned { node: field, .. } = it { *field = value; } }
fn Event_Planned_plan_field(it: &mut arbitree::Event, value: std::boxed::Box<arbitree::PlanReport>) { if let arbitree::Event::Planned { plan: field, .. } = it { *field = value; } }
fn Event_Ran_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Ran { node: field, .. } = it { *field = value; } }
fn Event_Ran_status_field(it: &mut arbitree::Event, value: arbitree::Status) { if let arbitree::Event::Ran { status: field, .. } = it { *field = value; } }
fn Event_Read_probe_field(it: &mut arbitree::Event, value: u32) { if let arbitree::Event::Read { probe: field, .. } = it { *field = value; } }
fn Event_Read_value_field(it: &mut arbitree::Event, value: arbitree::Value) { if let arbitree::Event::Read { value: field, .. } = it { *field = value; } }
fn Event_Resting_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Resting { node: field, .. } = it { *field = value; } }
fn Event_Resting_seconds_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Resting { seconds: field, .. } = it { *field = value; } }
fn Event_Scored_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Scored { node: field, .. } = it { *field = value; } }
fn Event_Scored_score_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Scored { score: field, .. } = it { *field = value; } }
fn Event_Tested_result_field(it: &mut arbitree::Event, value: bool) { if let arbitree::Event::Tested { result: field, .. } = it { *field = value; } }
fn Event_Tested_test_field(it: &mut arbitree::Event, value: u32) { if let arbitree::Event::Tested { test: field, .. } = it { *field = value; } }
fn Event_Transition_from_field(it: &mut arbitree::Event, value: usize) { if let arbitree::Event::Transition { from: field, .. } = it { *field = value; } }
fn Event_Transition_index_field(it: &mut arbitree::Event, value: usize) { if let arbitree::Event::Transition { index: field, .. } = it { *field = value; } }
fn Event_Transition_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Transition { node: field, .. } = it { *field = value; } }
fn Event_Voted_motor_field(it: &mut arbitree::Event, value: usize) { if let arbitree::Event::Voted { motor: field, .. } = it { *field = value; } }
fn Event_Voted_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Voted { node: field, .. } = it { *field = value; } }
fn Event_Voted_priority_field(it: &mut arbitree::Event, value: f64) { if let arbitree::Event::Voted { priority: field, .. } = it { *field = value; } }
fn Event_Voted_source_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Voted { source: field, .. } = it { *field = value; } }
fn Event_Voted_value_field(it: &mut arbitree::Event, value: arbitree::Value) { if let arbitree::Event::Voted { value: field, .. } = it { *field = value; } }
fn Event_Wrote_node_field(it: &mut arbitree::Event, value: arbitree::NodeId) { if let arbitree::Event::Wrote { node: field, .. } = it { *field = value; } }
fn Event_Wrote_value_field(it: &mut arbitree::Event, value: arbitree::Value) { if let arbitree::Event::Wrote { value: field, .. } = it { *field = value; } }
fn Event_Wrote_variable_field(it: &mut arbitree::Event, value: u32) { if let arbitree::Event::Wrote { variable: field, .. } = it { *field = value; } }
fn Event_matched(it: arbitree::Event) { match it { arbitree::Event::Began { .. } | arbitree::Event::Ran { .. } | arbitree::Event::Halted { .. } | arbitree::Event::Forced { .. } | arbitree::Event::Erred { .. } | arbitree::Event::Tested { .. } | arbitree::Event::Read { .. } | arbitree::Event::Voted { .. } | arbitree::Event::Ballot { .. } | arbitree::Event::Offered { .. } | arbitree::Event::Commanded { .. } | arbitree::Event::Transition { .. } | arbitree::Event::InState { .. } | arbitree::Event::Scored { .. } | arbitree::Event::Planned { .. } | arbitree::Event::Resting { .. } | arbitree::Event::Wrote { .. } | arbitree::Event::Logged { .. } | _ => {} } }
fn Event_traits(it: arbitree::Event) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Expression_kind<'it>(a0: &'it arbitree::Expression) -> arbitree::Type { <arbitree::Expression>::kind(a0) }
fn Expression_traits(it: arbitree::Expression) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn FIELDS_value() -> usize { arbitree::limits::FIELDS }
fn FILE_BYTES_value() -> u64 { arbitree::limits::FILE_BYTES }
fn FUNCTION_ARGUMENTS_value() -> usize { arbitree::limits::FUNCTION_ARGUMENTS }
fn Finished_traits(it: arbitree::step::Finished) -> impl std::clone::Clone + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync { it }
fn Finished_traits_2<'de>(it: arbitree::step::Finished) -> impl serde::de::Deserialize<'de> { it }
fn FunctionReference_name_field(it: &mut arbitree::FunctionReference, value: std::string::String) { if let arbitree::FunctionReference { name: field, .. } = it { *field = value; } }
fn FunctionReference_signature_field(it: &mut arbitree::FunctionReference, value: std::string::String) { if let arbitree::FunctionReference { signature: field, .. } = it { *field = value; } }
fn FunctionReference_summary_field(it: &mut arbitree::FunctionReference, value: std::string::String) { if let arbitree::FunctionReference { summary: field, .. } = it { *field = value; } }
fn FunctionReference_traits(it: arbitree::FunctionReference) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Goal_new(a0: &str) -> arbitree::build::Goal { <arbitree::build::Goal>::new(a0) }
fn Goal_traits(it: arbitree::build::Goal) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Goal_want(a0: arbitree::build::Goal, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Goal { <arbitree::build::Goal>::want(a0, a1, a2) }
fn Goal_with(a0: arbitree::build::Goal, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Goal { <arbitree::build::Goal>::with(a0, a1, a2) }
fn INCLUDES_value() -> usize { arbitree::limits::INCLUDES }
fn Importer_claims<'it, It: arbitree::Importer>(a0: &'it It, a1: &arbitree::Source) -> bool { <It as arbitree::Importer>::claims(a0, a1) }
fn Importer_import<'it, It: arbitree::Importer>(a0: &'it It, a1: &arbitree::Source, a2: &arbitree::Registry, a3: &mut arbitree::Diagnostics) -> std::option::Option<serde_json::Value> { <It as arbitree::Importer>::import(a0, a1, a2, a3) }
fn Importer_object(it: &dyn arbitree::Importer) {}
fn Input_traits<T>(it: arbitree::Input<T>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn JSON_DEPTH_value() -> usize { arbitree::limits::JSON_DEPTH }
fn JsonKind_Array_built(a0: std::vec::Vec<arbitree::Json>) -> arbitree::JsonKind { arbitree::JsonKind::Array(a0) }
fn JsonKind_Bool_built(a0: bool) -> arbitree::JsonKind { arbitree::JsonKind::Bool(a0) }
fn JsonKind_Null_built() -> arbitree::JsonKind { arbitree::JsonKind::Null }
fn JsonKind_Number_built(a0: f64) -> arbitree::JsonKind { arbitree::JsonKind::Number(a0) }
fn JsonKind_Object_built(a0: std::vec::Vec<arbitree::JsonMember>) -> arbitree::JsonKind { arbitree::JsonKind::Object(a0) }
fn JsonKind_Text_built(a0: std::string::String) -> arbitree::JsonKind { arbitree::JsonKind::Text(a0) }
fn JsonKind_matched(it: arbitree::JsonKind) { match it { arbitree::JsonKind::Null { .. } | arbitree::JsonKind::Bool { .. } | arbitree::JsonKind::Number { .. } | arbitree::JsonKind::Text { .. } | arbitree::JsonKind::Array { .. } | arbitree::JsonKind::Object { .. } => {} } }
fn JsonKind_traits(it: arbitree::JsonKind) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn JsonMember_key_field(it: &mut arbitree::JsonMember, value: std::string::String) { if let arbitree::JsonMember { key: field, .. } = it { *field = value; } }
fn JsonMember_key_span_field(it: &mut arbitree::JsonMember, value: std::ops::Range<usize>) { if let arbitree::JsonMember { key_span: field, .. } = it { *field = value; } }
fn JsonMember_traits(it: arbitree::JsonMember) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn JsonMember_value_field(it: &mut arbitree::JsonMember, value: arbitree::Json) { if let arbitree::JsonMember { value: field, .. } = it { *field = value; } }
fn Json_as_array<'it>(a0: &'it arbitree::Json) -> std::option::Option<&'it [arbitree::Json]> { <arbitree::Json>::as_array(a0) }
fn Json_as_bool<'it>(a0: &'it arbitree::Json) -> std::option::Option<bool> { <arbitree::Json>::as_bool(a0) }
fn Json_as_f64<'it>(a0: &'it arbitree::Json) -> std::option::Option<f64> { <arbitree::Json>::as_f64(a0) }
fn Json_as_object<'it>(a0: &'it arbitree::Json) -> std::option::Option<&'it [arbitree::JsonMember]> { <arbitree::Json>::as_object(a0) }
fn Json_as_str<'it>(a0: &'it arbitree::Json) -> std::option::Option<&'it str> { <arbitree::Json>::as_str(a0) }
fn Json_get<'it>(a0: &'it arbitree::Json, a1: &str) -> std::option::Option<&'it arbitree::Json> { <arbitree::Json>::get(a0, a1) }
fn Json_kind_field(it: &mut arbitree::Json, value: arbitree::JsonKind) { if let arbitree::Json { kind: field, .. } = it { *field = value; } }
fn Json_span_field(it: &mut arbitree::Json, value: std::ops::Range<usize>) { if let arbitree::Json { span: field, .. } = it { *field = value; } }
fn Json_to_value<'it>(a0: &'it arbitree::Json) -> serde_json::Value { <arbitree::Json>::to_value(a0) }
fn Json_traits(it: arbitree::Json) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn KeyKind_Assignments_built() -> arbitree::KeyKind { arbitree::KeyKind::Assignments }
fn KeyKind_Child_built() -> arbitree::KeyKind { arbitree::KeyKind::Child }
fn KeyKind_Children_built() -> arbitree::KeyKind { arbitree::KeyKind::Children }
fn KeyKind_Choice_built(a0: std::vec::Vec<std::string::String>) -> arbitree::KeyKind { arbitree::KeyKind::Choice(a0) }
fn KeyKind_Facts_built() -> arbitree::KeyKind { arbitree::KeyKind::Facts }
fn KeyKind_Flag_built() -> arbitree::KeyKind { arbitree::KeyKind::Flag }
fn KeyKind_Goals_built() -> arbitree::KeyKind { arbitree::KeyKind::Goals }
fn KeyKind_Name_built() -> arbitree::KeyKind { arbitree::KeyKind::Name }
fn KeyKind_States_built() -> arbitree::KeyKind { arbitree::KeyKind::States }
fn KeyKind_Steps_built() -> arbitree::KeyKind { arbitree::KeyKind::Steps }
fn KeyKind_Transitions_built() -> arbitree::KeyKind { arbitree::KeyKind::Transitions }
fn KeyKind_Value_built(a0: arbitree::Type) -> arbitree::KeyKind { arbitree::KeyKind::Value(a0) }
fn KeyKind_matched(it: arbitree::KeyKind) { match it { arbitree::KeyKind::Value { .. } | arbitree::KeyKind::Flag { .. } | arbitree::KeyKind::Name { .. } | arbitree::KeyKind::Choice { .. } | arbitree::KeyKind::Child { .. } | arbitree::KeyKind::Children { .. } | arbitree::KeyKind::Assignments { .. } | arbitree::KeyKind::States { .. } | arbitree::KeyKind::Transitions { .. } | arbitree::KeyKind::Facts { .. } | arbitree::KeyKind::Goals { .. } | arbitree::KeyKind::Steps { .. } | _ => {} } }
fn KeyKind_traits(it: arbitree::KeyKind) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Key_default_field(it: &mut arbitree::Key, value: std::option::Option<arbitree::Value>) { if let arbitree::Key { default: field, .. } = it { *field = value; } }
fn Key_kind_field(it: &mut arbitree::Key, value: arbitree::KeyKind) { if let arbitree::Key { kind: field, .. } = it { *field = value; } }
fn Key_max_field(it: &mut arbitree::Key, value: std::option::Option<f64>) { if let arbitree::Key { max: field, .. } = it { *field = value; } }
fn Key_min_field(it: &mut arbitree::Key, value: std::option::Option<f64>) { if let arbitree::Key { min: field, .. } = it { *field = value; } }
fn Key_name_field(it: &mut arbitree::Key, value: std::string::String) { if let arbitree::Key { name: field, .. } = it { *field = value; } }
fn Key_required(a0: arbitree::Key) -> arbitree::Key { <arbitree::Key>::required(a0) }
fn Key_required_field(it: &mut arbitree::Key, value: bool) { if let arbitree::Key { required: field, .. } = it { *field = value; } }
fn Key_summary_field(it: &mut arbitree::Key, value: std::string::String) { if let arbitree::Key { summary: field, .. } = it { *field = value; } }
fn Key_traits(it: arbitree::Key) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Key_value(a0: &str, a1: arbitree::Type, a2: &str) -> arbitree::Key { <arbitree::Key>::value(a0, a1, a2) }
fn Key_with_default(a0: arbitree::Key, a1: impl std::convert::Into<arbitree::Value>) -> arbitree::Key { <arbitree::Key>::with_default(a0, a1) }
fn Key_within(a0: arbitree::Key, a1: std::ops::RangeInclusive<f64>) -> arbitree::Key { <arbitree::Key>::within(a0, a1) }
fn LeafError_alias(it: arbitree::LeafError) -> std::boxed::Box<dyn std::error::Error + std::marker::Send + std::marker::Sync> { it }
fn LeafResult_alias(it: arbitree::LeafResult) -> std::result::Result<arbitree::Status, arbitree::LeafError> { it }
fn Leaf_halt<'it, It: arbitree::Leaf>(a0: &'it It, a1: &mut It::Context, a2: &mut It::State) -> std::result::Result<(), arbitree::LeafError> { <It as arbitree::Leaf>::halt(a0, a1, a2) }
fn Leaf_tick<'it, It: arbitree::Leaf>(a0: &'it It, a1: &mut It::Context, a2: &mut It::State, a3: &mut arbitree::Tick<'_>) -> arbitree::LeafResult { <It as arbitree::Leaf>::tick(a0, a1, a2, a3) }
fn ListInput_traits(it: arbitree::ListInput) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn ListWriter_push<'own, 'it>(a0: &'it mut arbitree::ListWriter<'own>, a1: &[arbitree::ValueRef<'_>]) { <arbitree::ListWriter<'own>>::push(a0, a1) }
fn ListWriter_traits<'a>(it: arbitree::ListWriter<'a>) -> impl std::marker::Send + std::marker::Sync { it }
fn MOTORS_value() -> usize { arbitree::limits::MOTORS }
fn Member_brain<'a, 'it>(a0: &'it arbitree::Member<'a>) -> &'it arbitree::Brain { <arbitree::Member<'a>>::brain(a0) }
fn Member_command<'a, 'it>(a0: &'it arbitree::Member<'a>) -> arbitree::Command<'it> { <arbitree::Member<'a>>::command(a0) }
fn Member_evaluate<'a, 'it, C: std::any::Any>(a0: &'it arbitree::Member<'a>, a1: &arbitree::Expression, a2: &C) -> arbitree::Value { <arbitree::Member<'a>>::evaluate::<C>(a0, a1, a2) }
fn Member_fill<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: arbitree::ListInput) -> arbitree::ListWriter<'it> { <arbitree::Member<'a>>::fill(a0, a1) }
fn Member_finish<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: u64, a2: bool, a3: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Member<'a>>::finish(a0, a1, a2, a3) }
fn Member_first_plan<'a, 'it, C: std::any::Any>(a0: &'it arbitree::Member<'a>, a1: &C) -> std::option::Option<arbitree::PlanOutcome> { <arbitree::Member<'a>>::first_plan::<C>(a0, a1) }
fn Member_get<'a, 'it>(a0: &'it arbitree::Member<'a>, a1: &str) -> std::option::Option<arbitree::ValueRef<'it>> { <arbitree::Member<'a>>::get(a0, a1) }
fn Member_halt<'a, 'it, C: std::any::Any>(a0: &'it mut arbitree::Member<'a>, a1: &mut C) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Member<'a>>::halt::<C>(a0, a1) }
fn Member_inputs_json<'a, 'it>(a0: &'it arbitree::Member<'a>) -> serde_json::Value { <arbitree::Member<'a>>::inputs_json(a0) }
fn Member_memory_json<'a, 'it>(a0: &'it arbitree::Member<'a>) -> serde_json::Value { <arbitree::Member<'a>>::memory_json(a0) }
fn Member_open_actions<'a, 'it>(a0: &'it arbitree::Member<'a>) -> impl std::iter::Iterator<Item = arbitree::Action<'it>> { <arbitree::Member<'a>>::open_actions(a0) }
fn Member_post<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: arbitree::EventId) { <arbitree::Member<'a>>::post(a0, a1) }
fn Member_post_named<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: &str) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Member<'a>>::post_named(a0, a1) }
fn Member_set<'a, 'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Member<'a>, a1: arbitree::Input<T>, a2: T::Ref<'_>) { <arbitree::Member<'a>>::set::<T>(a0, a1, a2) }
fn Member_set_inputs<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Member<'a>>::set_inputs(a0, a1) }
fn Member_set_memory<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: &str, a2: &serde_json::Value) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Member<'a>>::set_memory(a0, a1, a2) }
fn Member_set_named<'a, 'it>(a0: &'it mut arbitree::Member<'a>, a1: &str, a2: arbitree::ValueRef<'_>) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Member<'a>>::set_named(a0, a1, a2) }
fn Member_shared_state<'a, 'it, T: 'static>(a0: &'it arbitree::Member<'a>, a1: &str) -> std::option::Option<&'it T> { <arbitree::Member<'a>>::shared_state::<T>(a0, a1) }
fn Member_snapshot<'a, 'it>(a0: &'it arbitree::Member<'a>) -> arbitree::Snapshot { <arbitree::Member<'a>>::snapshot(a0) }
fn Member_tick<'a, 'it, C: std::any::Any>(a0: &'it mut arbitree::Member<'a>, a1: &mut C, a2: f64) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Member<'a>>::tick::<C>(a0, a1, a2) }
fn Member_tick_observed<'a, 'it, C: std::any::Any>(a0: &'it mut arbitree::Member<'a>, a1: &mut C, a2: f64, a3: &mut dyn arbitree::Observer) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Member<'a>>::tick_observed::<C>(a0, a1, a2, a3) }
fn Member_tick_traced<'a, 'it, C: std::any::Any>(a0: &'it mut arbitree::Member<'a>, a1: &mut C, a2: f64, a3: &mut arbitree::Trace) -> std::result::Result<arbitree::Command<'it>, arbitree::TickError> { <arbitree::Member<'a>>::tick_traced::<C>(a0, a1, a2, a3) }
fn Member_time<'a, 'it>(a0: &'it arbitree::Member<'a>) -> f64 { <arbitree::Member<'a>>::time(a0) }
fn Member_traits<'a>(it: arbitree::Member<'a>) -> impl std::fmt::Debug { it }
fn Motor_traits<T>(it: arbitree::Motor<T>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn NODES_value() -> usize { arbitree::limits::NODES }
fn NODE_DEPTH_value() -> usize { arbitree::limits::NODE_DEPTH }
fn NodeId_alias(it: arbitree::NodeId) -> u32 { it }
fn NodeInfo_children_field(it: &mut arbitree::NodeInfo, value: std::vec::Vec<arbitree::NodeId>) { if let arbitree::NodeInfo { children: field, .. } = it { *field = value; } }
fn NodeInfo_file_field(it: &mut arbitree::NodeInfo, value: usize) { if let arbitree::NodeInfo { file: field, .. } = it { *field = value; } }
fn NodeInfo_goals_field(it: &mut arbitree::NodeInfo, value: std::vec::Vec<std::string::String>) { if let arbitree::NodeInfo { goals: field, .. } = it { *field = value; } }
fn NodeInfo_key_field(it: &mut arbitree::NodeInfo, value: u64) { if let arbitree::NodeInfo { key: field, .. } = it { *field = value; } }
fn NodeInfo_kind_field(it: &mut arbitree::NodeInfo, value: std::string::String) { if let arbitree::NodeInfo { kind: field, .. } = it { *field = value; } }
fn NodeInfo_label<'it>(a0: &'it arbitree::NodeInfo) -> &'it str { <arbitree::NodeInfo>::label(a0) }
fn NodeInfo_name_field(it: &mut arbitree::NodeInfo, value: std::option::Option<std::string::String>) { if let arbitree::NodeInfo { name: field, .. } = it { *field = value; } }
fn NodeInfo_note_field(it: &mut arbitree::NodeInfo, value: std::option::Option<std::string::String>) { if let arbitree::NodeInfo { note: field, .. } = it { *field = value; } }
fn NodeInfo_parent_field(it: &mut arbitree::NodeInfo, value: std::option::Option<arbitree::NodeId>) { if let arbitree::NodeInfo { parent: field, .. } = it { *field = value; } }
fn NodeInfo_place_field(it: &mut arbitree::NodeInfo, value: std::string::String) { if let arbitree::NodeInfo { place: field, .. } = it { *field = value; } }
fn NodeInfo_settings_field(it: &mut arbitree::NodeInfo, value: std::vec::Vec<(std::string::String, std::string::String)>) { if let arbitree::NodeInfo { settings: field, .. } = it { *field = value; } }
fn NodeInfo_span_field(it: &mut arbitree::NodeInfo, value: std::ops::Range<usize>) { if let arbitree::NodeInfo { span: field, .. } = it { *field = value; } }
fn NodeInfo_states_field(it: &mut arbitree::NodeInfo, value: std::vec::Vec<arbitree::StateInfo>) { if let arbitree::NodeInfo { states: field, .. } = it { *field = value; } }
fn NodeInfo_steps_field(it: &mut arbitree::NodeInfo, value: std::vec::Vec<std::string::String>) { if let arbitree::NodeInfo { steps: field, .. } = it { *field = value; } }
fn NodeInfo_traits(it: arbitree::NodeInfo) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn NodeInfo_transitions_field(it: &mut arbitree::NodeInfo, value: std::vec::Vec<arbitree::TransitionInfo>) { if let arbitree::NodeInfo { transitions: field, .. } = it { *field = value; } }
fn NodeReport_ballots_field(it: &mut arbitree::NodeReport, value: std::vec::Vec<arbitree::BallotReport>) { if let arbitree::NodeReport { ballots: field, .. } = it { *field = value; } }
fn NodeReport_error_field(it: &mut arbitree::NodeReport, value: std::option::Option<std::string::String>) { if let arbitree::NodeReport { error: field, .. } = it { *field = value; } }
fn NodeReport_forced_field(it: &mut arbitree::NodeReport, value: bool) { if let arbitree::NodeReport { forced: field, .. } = it { *field = value; } }
fn NodeReport_halted_field(it: &mut arbitree::NodeReport, value: bool) { if let arbitree::NodeReport { halted: field, .. } = it { *field = value; } }
fn NodeReport_logs_field(it: &mut arbitree::NodeReport, value: std::vec::Vec<std::string::String>) { if let arbitree::NodeReport { logs: field, .. } = it { *field = value; } }
fn NodeReport_node_field(it: &mut arbitree::NodeReport, value: arbitree::NodeId) { if let arbitree::NodeReport { node: field, .. } = it { *field = value; } }
fn NodeReport_plan_field(it: &mut arbitree::NodeReport, value: std::option::Option<arbitree::PlanReport>) { if let arbitree::NodeReport { plan: field, .. } = it { *field = value; } }
fn NodeReport_resting_field(it: &mut arbitree::NodeReport, value: std::option::Option<f64>) { if let arbitree::NodeReport { resting: field, .. } = it { *field = value; } }
fn NodeReport_score_field(it: &mut arbitree::NodeReport, value: std::option::Option<f64>) { if let arbitree::NodeReport { score: field, .. } = it { *field = value; } }
fn NodeReport_state_field(it: &mut arbitree::NodeReport, value: std::option::Option<std::string::String>) { if let arbitree::NodeReport { state: field, .. } = it { *field = value; } }
fn NodeReport_status_field(it: &mut arbitree::NodeReport, value: std::option::Option<arbitree::Status>) { if let arbitree::NodeReport { status: field, .. } = it { *field = value; } }
fn NodeReport_tests_field(it: &mut arbitree::NodeReport, value: std::vec::Vec<arbitree::TestReport>) { if let arbitree::NodeReport { tests: field, .. } = it { *field = value; } }
fn NodeReport_traits(it: arbitree::NodeReport) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn NodeReport_transition_field(it: &mut arbitree::NodeReport, value: std::option::Option<arbitree::TransitionReport>) { if let arbitree::NodeReport { transition: field, .. } = it { *field = value; } }
fn NodeReport_votes_field(it: &mut arbitree::NodeReport, value: std::vec::Vec<arbitree::VoteReport>) { if let arbitree::NodeReport { votes: field, .. } = it { *field = value; } }
fn NodeReport_wrote_field(it: &mut arbitree::NodeReport, value: std::vec::Vec<arbitree::Reading>) { if let arbitree::NodeReport { wrote: field, .. } = it { *field = value; } }
fn Node_child(a0: arbitree::build::Node, a1: arbitree::build::Node) -> arbitree::build::Node { <arbitree::build::Node>::child(a0, a1) }
fn Node_children(a0: arbitree::build::Node, a1: impl std::iter::IntoIterator<Item = arbitree::build::Node>) -> arbitree::build::Node { <arbitree::build::Node>::children(a0, a1) }
fn Node_fact(a0: arbitree::build::Node, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Node { <arbitree::build::Node>::fact(a0, a1, a2) }
fn Node_goal(a0: arbitree::build::Node, a1: arbitree::build::Goal) -> arbitree::build::Node { <arbitree::build::Node>::goal(a0, a1) }
fn Node_named(a0: arbitree::build::Node, a1: &str) -> arbitree::build::Node { <arbitree::build::Node>::named(a0, a1) }
fn Node_new(a0: &str) -> arbitree::build::Node { <arbitree::build::Node>::new(a0) }
fn Node_only_if(a0: arbitree::build::Node, a1: &str) -> arbitree::build::Node { <arbitree::build::Node>::only_if(a0, a1) }
fn Node_only_while(a0: arbitree::build::Node, a1: &str) -> arbitree::build::Node { <arbitree::build::Node>::only_while(a0, a1) }
fn Node_state(a0: arbitree::build::Node, a1: &str, a2: arbitree::build::State) -> arbitree::build::Node { <arbitree::build::Node>::state(a0, a1, a2) }
fn Node_step(a0: arbitree::build::Node, a1: arbitree::build::Step) -> arbitree::build::Node { <arbitree::build::Node>::step(a0, a1) }
fn Node_traits(it: arbitree::build::Node) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Node_transition(a0: arbitree::build::Node, a1: arbitree::build::Transition) -> arbitree::build::Node { <arbitree::build::Node>::transition(a0, a1) }
fn Node_until(a0: arbitree::build::Node, a1: &str) -> arbitree::build::Node { <arbitree::build::Node>::until(a0, a1) }
fn Node_with(a0: arbitree::build::Node, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Node { <arbitree::build::Node>::with(a0, a1, a2) }
fn Observer_force<'it, It: arbitree::Observer>(a0: &'it mut It, a1: arbitree::NodeId) -> std::option::Option<arbitree::Status> { <It as arbitree::Observer>::force(a0, a1) }
fn Observer_object(it: &dyn arbitree::Observer) {}
fn Observer_see<'it, It: arbitree::Observer>(a0: &'it mut It, a1: arbitree::Event) { <It as arbitree::Observer>::see(a0, a1) }
fn Observer_wants_values<'it, It: arbitree::Observer>(a0: &'it It) -> bool { <It as arbitree::Observer>::wants_values(a0) }
fn PLAN_STATES_value() -> u32 { arbitree::limits::PLAN_STATES }
fn Param_file_field(it: &mut arbitree::Param, value: usize) { if let arbitree::Param { file: field, .. } = it { *field = value; } }
fn Param_max_field(it: &mut arbitree::Param, value: std::option::Option<f64>) { if let arbitree::Param { max: field, .. } = it { *field = value; } }
fn Param_min_field(it: &mut arbitree::Param, value: std::option::Option<f64>) { if let arbitree::Param { min: field, .. } = it { *field = value; } }
fn Param_name_field(it: &mut arbitree::Param, value: std::string::String) { if let arbitree::Param { name: field, .. } = it { *field = value; } }
fn Param_traits(it: arbitree::Param) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Param_value_field(it: &mut arbitree::Param, value: arbitree::Value) { if let arbitree::Param { value: field, .. } = it { *field = value; } }
fn PlanOutcome_cost_field(it: &mut arbitree::PlanOutcome, value: std::option::Option<f64>) { if let arbitree::PlanOutcome { cost: field, .. } = it { *field = value; } }
fn PlanOutcome_expanded_field(it: &mut arbitree::PlanOutcome, value: u32) { if let arbitree::PlanOutcome { expanded: field, .. } = it { *field = value; } }
fn PlanOutcome_goal_field(it: &mut arbitree::PlanOutcome, value: std::option::Option<std::string::String>) { if let arbitree::PlanOutcome { goal: field, .. } = it { *field = value; } }
fn PlanOutcome_obstacles_field(it: &mut arbitree::PlanOutcome, value: std::vec::Vec<std::string::String>) { if let arbitree::PlanOutcome { obstacles: field, .. } = it { *field = value; } }
fn PlanOutcome_outcome_field(it: &mut arbitree::PlanOutcome, value: arbitree::SearchEnd) { if let arbitree::PlanOutcome { outcome: field, .. } = it { *field = value; } }
fn PlanOutcome_steps_field(it: &mut arbitree::PlanOutcome, value: std::vec::Vec<std::string::String>) { if let arbitree::PlanOutcome { steps: field, .. } = it { *field = value; } }
fn PlanOutcome_traits(it: arbitree::PlanOutcome) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn PlanReport_at_field(it: &mut arbitree::PlanReport, value: usize) { if let arbitree::PlanReport { at: field, .. } = it { *field = value; } }
fn PlanReport_blocked_field(it: &mut arbitree::PlanReport, value: std::vec::Vec<arbitree::Blocked>) { if let arbitree::PlanReport { blocked: field, .. } = it { *field = value; } }
fn PlanReport_goal_field(it: &mut arbitree::PlanReport, value: std::option::Option<std::string::String>) { if let arbitree::PlanReport { goal: field, .. } = it { *field = value; } }
fn PlanReport_searching_field(it: &mut arbitree::PlanReport, value: bool) { if let arbitree::PlanReport { searching: field, .. } = it { *field = value; } }
fn PlanReport_steps_field(it: &mut arbitree::PlanReport, value: std::vec::Vec<std::string::String>) { if let arbitree::PlanReport { steps: field, .. } = it { *field = value; } }
fn PlanReport_traits(it: arbitree::PlanReport) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Reading_name_field(it: &mut arbitree::Reading, value: std::string::String) { if let arbitree::Reading { name: field, .. } = it { *field = value; } }
fn Reading_traits(it: arbitree::Reading) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Reading_value_field(it: &mut arbitree::Reading, value: arbitree::Value) { if let arbitree::Reading { value: field, .. } = it { *field = value; } }
fn Reference_arbiters_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Spec>) { if let arbitree::Reference { arbiters: field, .. } = it { *field = value; } }
fn Reference_common_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Key>) { if let arbitree::Reference { common: field, .. } = it { *field = value; } }
fn Reference_events_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Declaration>) { if let arbitree::Reference { events: field, .. } = it { *field = value; } }
fn Reference_functions_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::FunctionReference>) { if let arbitree::Reference { functions: field, .. } = it { *field = value; } }
fn Reference_inputs_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Declaration>) { if let arbitree::Reference { inputs: field, .. } = it { *field = value; } }
fn Reference_motors_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Declaration>) { if let arbitree::Reference { motors: field, .. } = it { *field = value; } }
fn Reference_nodes_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Spec>) { if let arbitree::Reference { nodes: field, .. } = it { *field = value; } }
fn Reference_parts_field(it: &mut arbitree::Reference, value: std::vec::Vec<arbitree::Spec>) { if let arbitree::Reference { parts: field, .. } = it { *field = value; } }
fn Reference_traits(it: arbitree::Reference) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Reference_world_field(it: &mut arbitree::Reference, value: std::option::Option<std::string::String>) { if let arbitree::Reference { world: field, .. } = it { *field = value; } }
fn Registry_add_world<'it>(a0: &'it mut arbitree::Registry, a1: arbitree::Registry) { <arbitree::Registry>::add_world(a0, a1) }
fn Registry_arbiter<'it, C: 'static, S: arbitree::LeafState>(a0: &'it mut arbitree::Registry, a1: arbitree::Spec, a2: impl std::ops::Fn(&mut C, &mut S, &mut arbitree::Election<'_, '_>) -> std::result::Result<(), arbitree::LeafError> + std::marker::Send + std::marker::Sync + 'static) { <arbitree::Registry>::arbiter::<C, S>(a0, a1, a2) }
fn Registry_event<'it>(a0: &'it mut arbitree::Registry, a1: &str, a2: &str) -> arbitree::EventId { <arbitree::Registry>::event(a0, a1, a2) }
fn Registry_for_world(a0: &str) -> arbitree::Registry { <arbitree::Registry>::for_world(a0) }
fn Registry_function<'it, C: 'static>(a0: &'it mut arbitree::Registry, a1: &str, a2: &str, a3: &[arbitree::Type], a4: arbitree::Type, a5: impl std::ops::Fn(&C, &[arbitree::ValueRef<'_>]) -> arbitree::Value + std::marker::Send + std::marker::Sync + 'static) { <arbitree::Registry>::function::<C>(a0, a1, a2, a3, a4, a5) }
fn Registry_importer<'it>(a0: &'it mut arbitree::Registry, a1: impl arbitree::Importer) { <arbitree::Registry>::importer(a0, a1) }
fn Registry_input<'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Registry, a1: &str, a2: &str) -> arbitree::Input<T> { <arbitree::Registry>::input::<T>(a0, a1, a2) }
fn Registry_leaf<'it, C: 'static>(a0: &'it mut arbitree::Registry, a1: arbitree::Spec, a2: impl std::ops::Fn(&mut C, &mut arbitree::Tick<'_>) -> arbitree::LeafResult + std::marker::Send + std::marker::Sync + 'static) { <arbitree::Registry>::leaf::<C>(a0, a1, a2) }
fn Registry_leaf_type<'it>(a0: &'it mut arbitree::Registry, a1: arbitree::Spec, a2: impl arbitree::Leaf) { <arbitree::Registry>::leaf_type(a0, a1, a2) }
fn Registry_leaf_with_state<'it, C: 'static, S: arbitree::LeafState>(a0: &'it mut arbitree::Registry, a1: arbitree::Spec, a2: impl std::ops::Fn(&mut C, &mut S, &mut arbitree::Tick<'_>) -> arbitree::LeafResult + std::marker::Send + std::marker::Sync + 'static) { <arbitree::Registry>::leaf_with_state::<C, S>(a0, a1, a2) }
fn Registry_list_input<'it>(a0: &'it mut arbitree::Registry, a1: &str, a2: &str, a3: &[(&str, arbitree::Type)]) -> arbitree::ListInput { <arbitree::Registry>::list_input(a0, a1, a2, a3) }
fn Registry_motor<'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Registry, a1: &str, a2: &str) -> arbitree::Motor<T> { <arbitree::Registry>::motor::<T>(a0, a1, a2) }
fn Registry_name<'it>(a0: &'it arbitree::Registry) -> std::option::Option<&'it str> { <arbitree::Registry>::name(a0) }
fn Registry_new() -> arbitree::Registry { <arbitree::Registry>::new() }
fn Registry_reference<'it>(a0: &'it arbitree::Registry) -> arbitree::Reference { <arbitree::Registry>::reference(a0) }
fn Registry_schema<'it>(a0: &'it arbitree::Registry) -> serde_json::Value { <arbitree::Registry>::schema(a0) }
fn Registry_test_context<'it, C: 'static, E: std::fmt::Display>(a0: &'it mut arbitree::Registry, a1: impl std::ops::Fn(&serde_json::Value) -> std::result::Result<C, E> + std::marker::Send + std::marker::Sync + 'static) { <arbitree::Registry>::test_context::<C, E>(a0, a1) }
fn Registry_traits(it: arbitree::Registry) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Registry_world<'it>(a0: &'it arbitree::Registry, a1: &str) -> std::option::Option<&'it arbitree::Registry> { <arbitree::Registry>::world(a0, a1) }
fn Registry_world_mut<'it>(a0: &'it mut arbitree::Registry, a1: &str) -> std::option::Option<&'it mut arbitree::Registry> { <arbitree::Registry>::world_mut(a0, a1) }
fn Registry_worlds<'it>(a0: &'it arbitree::Registry) -> impl std::iter::Iterator<Item = &'it arbitree::Registry> { <arbitree::Registry>::worlds(a0) }
fn Report_motors_field(it: &mut arbitree::Report, value: std::vec::Vec<arbitree::VoteReport>) { if let arbitree::Report { motors: field, .. } = it { *field = value; } }
fn Report_node<'it>(a0: &'it arbitree::Report, a1: arbitree::NodeId) -> std::option::Option<&'it arbitree::NodeReport> { <arbitree::Report>::node(a0, a1) }
fn Report_nodes_field(it: &mut arbitree::Report, value: std::vec::Vec<arbitree::NodeReport>) { if let arbitree::Report { nodes: field, .. } = it { *field = value; } }
fn Report_time_field(it: &mut arbitree::Report, value: f64) { if let arbitree::Report { time: field, .. } = it { *field = value; } }
fn Report_traits(it: arbitree::Report) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn SNAPSHOT_BYTES_value() -> usize { arbitree::limits::SNAPSHOT_BYTES }
fn Scalar_TYPE<It: arbitree::Scalar>() -> arbitree::Type { <It as arbitree::Scalar>::TYPE }
fn Scalar_read<It: arbitree::Scalar>(a0: arbitree::ValueRef<'_>) -> It::Ref<'_> { <It as arbitree::Scalar>::read(a0) }
fn SearchEnd_Found_built() -> arbitree::SearchEnd { arbitree::SearchEnd::Found }
fn SearchEnd_Impossible_built() -> arbitree::SearchEnd { arbitree::SearchEnd::Impossible }
fn SearchEnd_Limit_built() -> arbitree::SearchEnd { arbitree::SearchEnd::Limit }
fn SearchEnd_matched(it: arbitree::SearchEnd) { match it { arbitree::SearchEnd::Found { .. } | arbitree::SearchEnd::Impossible { .. } | arbitree::SearchEnd::Limit { .. } | _ => {} } }
fn SearchEnd_traits(it: arbitree::SearchEnd) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Severity_Error_built() -> arbitree::Severity { arbitree::Severity::Error }
fn Severity_Warning_built() -> arbitree::Severity { arbitree::Severity::Warning }
fn Severity_matched(it: arbitree::Severity) { match it { arbitree::Severity::Error { .. } | arbitree::Severity::Warning { .. } | _ => {} } }
fn Severity_traits(it: arbitree::Severity) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Shape_List_built(a0: std::vec::Vec<(std::string::String, arbitree::Type)>) -> arbitree::Shape { arbitree::Shape::List(a0) }
fn Shape_Value_built(a0: arbitree::Type) -> arbitree::Shape { arbitree::Shape::Value(a0) }
fn Shape_matched(it: arbitree::Shape) { match it { arbitree::Shape::Value { .. } | arbitree::Shape::List { .. } | _ => {} } }
fn Shape_traits(it: arbitree::Shape) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn SnapshotError_Damaged_built(a0: std::string::String) -> arbitree::SnapshotError { arbitree::SnapshotError::Damaged(a0) }
fn SnapshotError_Format_built(a0: u8) -> arbitree::SnapshotError { arbitree::SnapshotError::Format(a0) }
fn SnapshotError_LeafState_built(a0: std::string::String, a1: std::string::String) -> arbitree::SnapshotError { arbitree::SnapshotError::LeafState { r#leaf: a0, r#cause: a1 } }
fn SnapshotError_NotASnapshot_built() -> arbitree::SnapshotError { arbitree::SnapshotError::NotASnapshot }
fn SnapshotError_OtherBrain_built(a0: std::string::String) -> arbitree::SnapshotError { arbitree::SnapshotError::OtherBrain(a0) }
fn SnapshotError_TooLarge_built() -> arbitree::SnapshotError { arbitree::SnapshotError::TooLarge }
fn SnapshotError_matched(it: arbitree::SnapshotError) { match it { arbitree::SnapshotError::NotASnapshot { .. } | arbitree::SnapshotError::Format { .. } | arbitree::SnapshotError::TooLarge { .. } | arbitree::SnapshotError::Damaged { .. } | arbitree::SnapshotError::OtherBrain { .. } | arbitree::SnapshotError::LeafState { .. } | _ => {} } }
fn SnapshotError_traits(it: arbitree::SnapshotError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Snapshot_brain<'it>(a0: &'it arbitree::Snapshot) -> &'it str { <arbitree::Snapshot>::brain(a0) }
fn Snapshot_from_bytes(a0: &[u8]) -> std::result::Result<arbitree::Snapshot, arbitree::SnapshotError> { <arbitree::Snapshot>::from_bytes(a0) }
fn Snapshot_to_bytes<'it>(a0: &'it arbitree::Snapshot) -> std::vec::Vec<u8> { <arbitree::Snapshot>::to_bytes(a0) }
fn Snapshot_traits(it: arbitree::Snapshot) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Snapshot_traits_2<'de>(it: arbitree::Snapshot) -> impl serde::de::Deserialize<'de> { it }
fn Source_deserialize<'it, T: serde::de::DeserializeOwned>(a0: &'it arbitree::Source) -> std::result::Result<T, arbitree::Diagnostics> { <arbitree::Source>::deserialize::<T>(a0) }
fn Source_deserialize_part<'it, T: serde::de::DeserializeOwned>(a0: &'it arbitree::Source, a1: &arbitree::Json) -> std::result::Result<T, arbitree::Diagnostics> { <arbitree::Source>::deserialize_part::<T>(a0, a1) }
fn Source_from_bytes(a0: &str, a1: std::vec::Vec<u8>) -> std::result::Result<arbitree::Source, arbitree::Diagnostics> { <arbitree::Source>::from_bytes(a0, a1) }
fn Source_json<'it>(a0: &'it arbitree::Source) -> std::result::Result<arbitree::Json, arbitree::Diagnostics> { <arbitree::Source>::json(a0) }
fn Source_name<'it>(a0: &'it arbitree::Source) -> &'it str { <arbitree::Source>::name(a0) }
fn Source_new(a0: impl std::convert::AsRef<str>, a1: impl std::convert::AsRef<str>) -> arbitree::Source { <arbitree::Source>::new(a0, a1) }
fn Source_read(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<arbitree::Source, arbitree::Diagnostics> { <arbitree::Source>::read(a0) }
fn Source_read_within(a0: impl std::convert::AsRef<std::path::Path>, a1: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<arbitree::Source, arbitree::Diagnostics> { <arbitree::Source>::read_within(a0, a1) }
fn Source_text<'it>(a0: &'it arbitree::Source) -> &'it str { <arbitree::Source>::text(a0) }
fn Source_traits(it: arbitree::Source) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Source_traits_2<'de>(it: arbitree::Source) -> impl serde::de::Deserialize<'de> { it }
fn Spec_acts(a0: arbitree::Spec) -> arbitree::Spec { <arbitree::Spec>::acts(a0) }
fn Spec_arg<'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Spec, a1: &str, a2: T, a3: &str) -> arbitree::Arg<T> { <arbitree::Spec>::arg::<T>(a0, a1, a2, a3) }
fn Spec_family(a0: arbitree::Spec, a1: &str) -> arbitree::Spec { <arbitree::Spec>::family(a0, a1) }
fn Spec_family_field(it: &mut arbitree::Spec, value: std::string::String) { if let arbitree::Spec { family: field, .. } = it { *field = value; } }
fn Spec_keys_field(it: &mut arbitree::Spec, value: std::vec::Vec<arbitree::Key>) { if let arbitree::Spec { keys: field, .. } = it { *field = value; } }
fn Spec_lasting(a0: arbitree::Spec) -> arbitree::Spec { <arbitree::Spec>::lasting(a0) }
fn Spec_name_field(it: &mut arbitree::Spec, value: std::string::String) { if let arbitree::Spec { name: field, .. } = it { *field = value; } }
fn Spec_new(a0: &str, a1: &str) -> arbitree::Spec { <arbitree::Spec>::new(a0, a1) }
fn Spec_optional<'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Spec, a1: &str, a2: &str) -> arbitree::Arg<T> { <arbitree::Spec>::optional::<T>(a0, a1, a2) }
fn Spec_push<'it>(a0: &'it mut arbitree::Spec, a1: arbitree::Key) { <arbitree::Spec>::push(a0, a1) }
fn Spec_ranged<'it>(a0: &'it mut arbitree::Spec, a1: &str, a2: f64, a3: std::ops::RangeInclusive<f64>, a4: &str) -> arbitree::Arg<f64> { <arbitree::Spec>::ranged(a0, a1, a2, a3, a4) }
fn Spec_required<'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Spec, a1: &str, a2: &str) -> arbitree::Arg<T> { <arbitree::Spec>::required::<T>(a0, a1, a2) }
fn Spec_shared(a0: arbitree::Spec, a1: &str) -> arbitree::Spec { <arbitree::Spec>::shared(a0, a1) }
fn Spec_summary_field(it: &mut arbitree::Spec, value: std::string::String) { if let arbitree::Spec { summary: field, .. } = it { *field = value; } }
fn Spec_traits(it: arbitree::Spec) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn StateInfo_body_field(it: &mut arbitree::StateInfo, value: std::option::Option<arbitree::NodeId>) { if let arbitree::StateInfo { body: field, .. } = it { *field = value; } }
fn StateInfo_end_field(it: &mut arbitree::StateInfo, value: std::option::Option<arbitree::Status>) { if let arbitree::StateInfo { end: field, .. } = it { *field = value; } }
fn StateInfo_name_field(it: &mut arbitree::StateInfo, value: std::string::String) { if let arbitree::StateInfo { name: field, .. } = it { *field = value; } }
fn StateInfo_start_field(it: &mut arbitree::StateInfo, value: bool) { if let arbitree::StateInfo { start: field, .. } = it { *field = value; } }
fn StateInfo_traits(it: arbitree::StateInfo) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn State_body(a0: arbitree::build::State, a1: arbitree::build::Node) -> arbitree::build::State { <arbitree::build::State>::body(a0, a1) }
fn State_end(a0: arbitree::Status) -> arbitree::build::State { <arbitree::build::State>::end(a0) }
fn State_new() -> arbitree::build::State { <arbitree::build::State>::new() }
fn State_traits(it: arbitree::build::State) -> impl std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn State_transition(a0: arbitree::build::State, a1: arbitree::build::Transition) -> arbitree::build::State { <arbitree::build::State>::transition(a0, a1) }
fn State_with(a0: arbitree::build::State, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::State { <arbitree::build::State>::with(a0, a1, a2) }
fn Status_Failure_built() -> arbitree::Status { arbitree::Status::Failure }
fn Status_Running_built() -> arbitree::Status { arbitree::Status::Running }
fn Status_Success_built() -> arbitree::Status { arbitree::Status::Success }
fn Status_matched(it: arbitree::Status) { match it { arbitree::Status::Success { .. } | arbitree::Status::Failure { .. } | arbitree::Status::Running { .. } => {} } }
fn Status_name(a0: arbitree::Status) -> &'static str { <arbitree::Status>::name(a0) }
fn Status_traits(it: arbitree::Status) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::convert::From<bool> + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Status_traits_2<'de>(it: arbitree::Status) -> impl serde::de::Deserialize<'de> { it }
fn Step_body(a0: arbitree::build::Step, a1: arbitree::build::Node) -> arbitree::build::Step { <arbitree::build::Step>::body(a0, a1) }
fn Step_check<'it>(a0: &'it arbitree::step::Step, a1: &arbitree::Agent) -> std::result::Result<(), arbitree::AccessError> { <arbitree::step::Step>::check(a0, a1) }
fn Step_dt_field(it: &mut arbitree::step::Step, value: f64) { if let arbitree::step::Step { dt: field, .. } = it { *field = value; } }
fn Step_effect(a0: arbitree::build::Step, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Step { <arbitree::build::Step>::effect(a0, a1, a2) }
fn Step_events_field(it: &mut arbitree::step::Step, value: std::vec::Vec<std::string::String>) { if let arbitree::step::Step { events: field, .. } = it { *field = value; } }
fn Step_finished_field(it: &mut arbitree::step::Step, value: std::vec::Vec<arbitree::step::Finished>) { if let arbitree::step::Step { finished: field, .. } = it { *field = value; } }
fn Step_inputs_field(it: &mut arbitree::step::Step, value: serde_json::Value) { if let arbitree::step::Step { inputs: field, .. } = it { *field = value; } }
fn Step_needs(a0: arbitree::build::Step, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Step { <arbitree::build::Step>::needs(a0, a1, a2) }
fn Step_new(a0: &str, a1: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Step { <arbitree::build::Step>::new(a0, a1) }
fn Step_tell<'it>(a0: &'it arbitree::step::Step, a1: &mut arbitree::Agent) -> std::result::Result<(), arbitree::AccessError> { <arbitree::step::Step>::tell(a0, a1) }
fn Step_traits(it: arbitree::build::Step) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Step_traits_2(it: arbitree::step::Step) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Step_traits_3<'de>(it: arbitree::step::Step) -> impl serde::de::Deserialize<'de> { it }
fn Step_with(a0: arbitree::build::Step, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Step { <arbitree::build::Step>::with(a0, a1, a2) }
fn String_traits(it: std::string::String) -> impl arbitree::Scalar { it }
fn T_traits<T: std::default::Default + std::clone::Clone + std::marker::Send + std::marker::Sync + serde::ser::Serialize + serde::de::DeserializeOwned + 'static>(it: T) -> impl arbitree::LeafState { it }
fn TestReport_key_field(it: &mut arbitree::TestReport, value: std::string::String) { if let arbitree::TestReport { key: field, .. } = it { *field = value; } }
fn TestReport_reads_field(it: &mut arbitree::TestReport, value: std::vec::Vec<arbitree::Reading>) { if let arbitree::TestReport { reads: field, .. } = it { *field = value; } }
fn TestReport_result_field(it: &mut arbitree::TestReport, value: bool) { if let arbitree::TestReport { result: field, .. } = it { *field = value; } }
fn TestReport_text_field(it: &mut arbitree::TestReport, value: std::string::String) { if let arbitree::TestReport { text: field, .. } = it { *field = value; } }
fn TestReport_traits(it: arbitree::TestReport) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TestResult_failures_field(it: &mut arbitree::testing::TestResult, value: std::vec::Vec<std::string::String>) { if let arbitree::testing::TestResult { failures: field, .. } = it { *field = value; } }
fn TestResult_line_field(it: &mut arbitree::testing::TestResult, value: usize) { if let arbitree::testing::TestResult { line: field, .. } = it { *field = value; } }
fn TestResult_name_field(it: &mut arbitree::testing::TestResult, value: std::string::String) { if let arbitree::testing::TestResult { name: field, .. } = it { *field = value; } }
fn TestResult_traits(it: arbitree::testing::TestResult) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TickError_leaf_error<'it>(a0: &'it arbitree::TickError) -> std::option::Option<&'it arbitree::LeafError> { <arbitree::TickError>::leaf_error(a0) }
fn TickError_node<'it>(a0: &'it arbitree::TickError) -> std::option::Option<arbitree::NodeId> { <arbitree::TickError>::node(a0) }
fn TickError_traits(it: arbitree::TickError) -> impl std::convert::From<arbitree::DtError> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Tick_arg<'a, 'it, T: arbitree::Scalar>(a0: &'it arbitree::Tick<'a>, a1: arbitree::Arg<T>) -> T::Ref<'it> { <arbitree::Tick<'a>>::arg::<T>(a0, a1) }
fn Tick_args<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> impl std::iter::Iterator<Item = (&'it str, arbitree::ValueRef<'it>)> { <arbitree::Tick<'a>>::args(a0) }
fn Tick_brain<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> &'it arbitree::Brain { <arbitree::Tick<'a>>::brain(a0) }
fn Tick_dt<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> f64 { <arbitree::Tick<'a>>::dt(a0) }
fn Tick_given<'a, 'it, T: arbitree::Scalar>(a0: &'it arbitree::Tick<'a>, a1: arbitree::Arg<T>) -> std::option::Option<T::Ref<'it>> { <arbitree::Tick<'a>>::given::<T>(a0, a1) }
fn Tick_input<'a, 'it, T: arbitree::Scalar>(a0: &'it arbitree::Tick<'a>, a1: arbitree::Input<T>) -> T::Ref<'it> { <arbitree::Tick<'a>>::input::<T>(a0, a1) }
fn Tick_inputs_json<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> serde_json::Value { <arbitree::Tick<'a>>::inputs_json(a0) }
fn Tick_log<'a, 'it>(a0: &'it mut arbitree::Tick<'a>, a1: impl std::fmt::Display) { <arbitree::Tick<'a>>::log(a0, a1) }
fn Tick_node<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> arbitree::NodeId { <arbitree::Tick<'a>>::node(a0) }
fn Tick_priority<'a, 'it>(a0: &'it mut arbitree::Tick<'a>, a1: f64) { <arbitree::Tick<'a>>::priority(a0, a1) }
fn Tick_random<'a, 'it>(a0: &'it mut arbitree::Tick<'a>) -> f64 { <arbitree::Tick<'a>>::random(a0) }
fn Tick_read<'a, 'it>(a0: &'it arbitree::Tick<'a>, a1: &str) -> std::option::Option<arbitree::ValueRef<'it>> { <arbitree::Tick<'a>>::read(a0, a1) }
fn Tick_rng<'a, 'it>(a0: &'it mut arbitree::Tick<'a>) -> &'it mut impl rand::Rng { <arbitree::Tick<'a>>::rng(a0) }
fn Tick_starting<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> bool { <arbitree::Tick<'a>>::starting(a0) }
fn Tick_time<'a, 'it>(a0: &'it arbitree::Tick<'a>) -> f64 { <arbitree::Tick<'a>>::time(a0) }
fn Tick_vote<'a, 'it, T: arbitree::Scalar>(a0: &'it mut arbitree::Tick<'a>, a1: arbitree::Motor<T>, a2: T::Ref<'_>) { <arbitree::Tick<'a>>::vote::<T>(a0, a1, a2) }
fn Tick_vote_named<'a, 'it>(a0: &'it mut arbitree::Tick<'a>, a1: &str, a2: arbitree::ValueRef<'_>) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Tick<'a>>::vote_named(a0, a1, a2) }
fn Tick_write<'a, 'it>(a0: &'it mut arbitree::Tick<'a>, a1: &str, a2: arbitree::ValueRef<'_>) -> std::result::Result<(), arbitree::AccessError> { <arbitree::Tick<'a>>::write(a0, a1, a2) }
fn Trace_events<'it>(a0: &'it arbitree::Trace) -> impl std::iter::DoubleEndedIterator<Item = arbitree::Event> + std::clone::Clone { <arbitree::Trace>::events(a0) }
fn Trace_is_empty<'it>(a0: &'it arbitree::Trace) -> bool { <arbitree::Trace>::is_empty(a0) }
fn Trace_report<'it>(a0: &'it arbitree::Trace, a1: &arbitree::Brain) -> arbitree::Report { <arbitree::Trace>::report(a0, a1) }
fn Trace_traits(it: arbitree::Trace) -> impl arbitree::Observer + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Trace_why<'it>(a0: &'it arbitree::Trace, a1: &arbitree::Brain) -> std::vec::Vec<std::string::String> { <arbitree::Trace>::why(a0, a1) }
fn Trace_why_motor<'it>(a0: &'it arbitree::Trace, a1: &arbitree::Brain, a2: &str) -> std::vec::Vec<std::string::String> { <arbitree::Trace>::why_motor(a0, a1, a2) }
fn Trace_why_not<'it>(a0: &'it arbitree::Trace, a1: &arbitree::Brain, a2: arbitree::NodeId) -> std::vec::Vec<std::string::String> { <arbitree::Trace>::why_not(a0, a1, a2) }
fn TransitionInfo_from_field(it: &mut arbitree::TransitionInfo, value: std::option::Option<usize>) { if let arbitree::TransitionInfo { from: field, .. } = it { *field = value; } }
fn TransitionInfo_label_field(it: &mut arbitree::TransitionInfo, value: std::string::String) { if let arbitree::TransitionInfo { label: field, .. } = it { *field = value; } }
fn TransitionInfo_to_field(it: &mut arbitree::TransitionInfo, value: usize) { if let arbitree::TransitionInfo { to: field, .. } = it { *field = value; } }
fn TransitionInfo_traits(it: arbitree::TransitionInfo) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TransitionReport_from_field(it: &mut arbitree::TransitionReport, value: std::string::String) { if let arbitree::TransitionReport { from: field, .. } = it { *field = value; } }
fn TransitionReport_index_field(it: &mut arbitree::TransitionReport, value: usize) { if let arbitree::TransitionReport { index: field, .. } = it { *field = value; } }
fn TransitionReport_to_field(it: &mut arbitree::TransitionReport, value: std::string::String) { if let arbitree::TransitionReport { to: field, .. } = it { *field = value; } }
fn TransitionReport_traits(it: arbitree::TransitionReport) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Transition_after(a0: arbitree::build::Transition, a1: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Transition { <arbitree::build::Transition>::after(a0, a1) }
fn Transition_on(a0: arbitree::build::Transition, a1: arbitree::Status) -> arbitree::build::Transition { <arbitree::build::Transition>::on(a0, a1) }
fn Transition_to(a0: &str) -> arbitree::build::Transition { <arbitree::build::Transition>::to(a0) }
fn Transition_traits(it: arbitree::build::Transition) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Transition_when(a0: arbitree::build::Transition, a1: &str) -> arbitree::build::Transition { <arbitree::build::Transition>::when(a0, a1) }
fn Transition_with(a0: arbitree::build::Transition, a1: &str, a2: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Transition { <arbitree::build::Transition>::with(a0, a1, a2) }
fn Type_Bool_built() -> arbitree::Type { arbitree::Type::Bool }
fn Type_Number_built() -> arbitree::Type { arbitree::Type::Number }
fn Type_Text_built() -> arbitree::Type { arbitree::Type::Text }
fn Type_Vec2_built() -> arbitree::Type { arbitree::Type::Vec2 }
fn Type_Vec3_built() -> arbitree::Type { arbitree::Type::Vec3 }
fn Type_matched(it: arbitree::Type) { match it { arbitree::Type::Bool { .. } | arbitree::Type::Number { .. } | arbitree::Type::Vec2 { .. } | arbitree::Type::Vec3 { .. } | arbitree::Type::Text { .. } | _ => {} } }
fn Type_name(a0: arbitree::Type) -> &'static str { <arbitree::Type>::name(a0) }
fn Type_traits(it: arbitree::Type) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Type_traits_2<'de>(it: arbitree::Type) -> impl serde::de::Deserialize<'de> { it }
fn ValueRef_Bool_built<'a>(a0: bool) -> arbitree::ValueRef<'a> { arbitree::ValueRef::Bool(a0) }
fn ValueRef_Number_built<'a>(a0: f64) -> arbitree::ValueRef<'a> { arbitree::ValueRef::Number(a0) }
fn ValueRef_Text_built<'a>(a0: &'a str) -> arbitree::ValueRef<'a> { arbitree::ValueRef::Text(a0) }
fn ValueRef_Vec2_built<'a>(a0: glam::DVec2) -> arbitree::ValueRef<'a> { arbitree::ValueRef::Vec2(a0) }
fn ValueRef_Vec3_built<'a>(a0: glam::DVec3) -> arbitree::ValueRef<'a> { arbitree::ValueRef::Vec3(a0) }
fn ValueRef_bool<'a>(a0: arbitree::ValueRef<'a>) -> bool { <arbitree::ValueRef<'a>>::bool(a0) }
fn ValueRef_kind<'a>(a0: arbitree::ValueRef<'a>) -> arbitree::Type { <arbitree::ValueRef<'a>>::kind(a0) }
fn ValueRef_matched<'a>(it: arbitree::ValueRef<'a>) { match it { arbitree::ValueRef::Bool { .. } | arbitree::ValueRef::Number { .. } | arbitree::ValueRef::Vec2 { .. } | arbitree::ValueRef::Vec3 { .. } | arbitree::ValueRef::Text { .. } | _ => {} } }
fn ValueRef_number<'a>(a0: arbitree::ValueRef<'a>) -> f64 { <arbitree::ValueRef<'a>>::number(a0) }
fn ValueRef_text<'a>(a0: arbitree::ValueRef<'a>) -> &'a str { <arbitree::ValueRef<'a>>::text(a0) }
fn ValueRef_to_json<'a>(a0: arbitree::ValueRef<'a>) -> serde_json::Value { <arbitree::ValueRef<'a>>::to_json(a0) }
fn ValueRef_to_value<'a>(a0: arbitree::ValueRef<'a>) -> arbitree::Value { <arbitree::ValueRef<'a>>::to_value(a0) }
fn ValueRef_traits<'a>(it: arbitree::ValueRef<'a>) -> impl std::clone::Clone + std::cmp::PartialEq + std::convert::From<&'a str> + std::convert::From<bool> + std::convert::From<f64> + std::convert::From<glam::DVec2> + std::convert::From<glam::DVec3> + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn ValueRef_traits_2<'own>(it: arbitree::ValueRef<'own>) -> impl serde::ser::Serialize + std::fmt::Display { it }
fn ValueRef_vec2<'a>(a0: arbitree::ValueRef<'a>) -> glam::DVec2 { <arbitree::ValueRef<'a>>::vec2(a0) }
fn ValueRef_vec3<'a>(a0: arbitree::ValueRef<'a>) -> glam::DVec3 { <arbitree::ValueRef<'a>>::vec3(a0) }
fn Value_Bool_built(a0: bool) -> arbitree::Value { arbitree::Value::Bool(a0) }
fn Value_Number_built(a0: f64) -> arbitree::Value { arbitree::Value::Number(a0) }
fn Value_Text_built(a0: std::string::String) -> arbitree::Value { arbitree::Value::Text(a0) }
fn Value_Vec2_built(a0: glam::DVec2) -> arbitree::Value { arbitree::Value::Vec2(a0) }
fn Value_Vec3_built(a0: glam::DVec3) -> arbitree::Value { arbitree::Value::Vec3(a0) }
fn Value_as_ref<'it>(a0: &'it arbitree::Value) -> arbitree::ValueRef<'it> { <arbitree::Value>::as_ref(a0) }
fn Value_from_json(a0: &serde_json::Value, a1: arbitree::Type) -> std::result::Result<arbitree::Value, std::string::String> { <arbitree::Value>::from_json(a0, a1) }
fn Value_infer(a0: &serde_json::Value) -> std::option::Option<arbitree::Value> { <arbitree::Value>::infer(a0) }
fn Value_kind<'it>(a0: &'it arbitree::Value) -> arbitree::Type { <arbitree::Value>::kind(a0) }
fn Value_matched(it: arbitree::Value) { match it { arbitree::Value::Bool { .. } | arbitree::Value::Number { .. } | arbitree::Value::Vec2 { .. } | arbitree::Value::Vec3 { .. } | arbitree::Value::Text { .. } | _ => {} } }
fn Value_to_json<'it>(a0: &'it arbitree::Value) -> serde_json::Value { <arbitree::Value>::to_json(a0) }
fn Value_traits(it: arbitree::Value) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::convert::From<&'static str> + std::convert::From<bool> + std::convert::From<f64> + std::convert::From<glam::DVec2> + std::convert::From<glam::DVec3> + std::convert::From<std::string::String> + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Value_traits_2(it: serde_json::Value) -> impl std::convert::From<arbitree::build::Blueprint> + std::convert::From<arbitree::build::Goal> + std::convert::From<arbitree::build::Node> + std::convert::From<arbitree::build::State> + std::convert::From<arbitree::build::Step> + std::convert::From<arbitree::build::Transition> { it }
fn Value_traits_3<'de>(it: arbitree::Value) -> impl serde::de::Deserialize<'de> { it }
fn Value_zero(a0: arbitree::Type) -> arbitree::Value { <arbitree::Value>::zero(a0) }
fn VoteReport_motor_field(it: &mut arbitree::VoteReport, value: std::string::String) { if let arbitree::VoteReport { motor: field, .. } = it { *field = value; } }
fn VoteReport_priority_field(it: &mut arbitree::VoteReport, value: f64) { if let arbitree::VoteReport { priority: field, .. } = it { *field = value; } }
fn VoteReport_source_field(it: &mut arbitree::VoteReport, value: arbitree::NodeId) { if let arbitree::VoteReport { source: field, .. } = it { *field = value; } }
fn VoteReport_traits(it: arbitree::VoteReport) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn VoteReport_value_field(it: &mut arbitree::VoteReport, value: arbitree::Value) { if let arbitree::VoteReport { value: field, .. } = it { *field = value; } }
fn arbitrate(a0: &str, a1: impl std::iter::IntoIterator<Item = arbitree::build::Node>) -> arbitree::build::Node { arbitree::build::arbitrate(a0, a1) }
fn bool_traits(it: bool) -> impl arbitree::Scalar { it }
fn call<'a>(a0: &str, a1: impl std::iter::IntoIterator<Item = (&'a str, serde_json::Value)>) -> arbitree::build::Node { arbitree::build::call(a0, a1) }
fn check(a0: &str) -> arbitree::build::Node { arbitree::build::check(a0) }
fn check_dt(a0: f64) -> std::result::Result<(), arbitree::DtError> { arbitree::check_dt(a0) }
fn decide(a0: &str, a1: arbitree::build::Node, a2: arbitree::build::Node) -> arbitree::build::Node { arbitree::build::decide(a0, a1, a2) }
fn f64_traits(it: f64) -> impl arbitree::Scalar { it }
fn in_plain_words(a0: &str) -> std::string::String { arbitree::files::in_plain_words(a0) }
fn machine(a0: &str) -> arbitree::build::Node { arbitree::build::machine(a0) }
fn nearest<'a>(a0: &str, a1: impl std::iter::IntoIterator<Item = &'a str>) -> std::option::Option<&'a str> { arbitree::nearest(a0, a1) }
fn parallel(a0: impl std::iter::IntoIterator<Item = arbitree::build::Node>) -> arbitree::build::Node { arbitree::build::parallel(a0) }
fn plan() -> arbitree::build::Node { arbitree::build::plan() }
fn pretty_json(a0: &serde_json::Value) -> std::string::String { arbitree::files::pretty_json(a0) }
fn read_limited(a0: &std::path::Path, a1: u64) -> std::result::Result<std::vec::Vec<u8>, arbitree::Diagnostics> { arbitree::files::read_limited(a0, a1) }
fn run_file(a0: impl std::convert::AsRef<std::path::Path>, a1: &arbitree::Registry) -> std::result::Result<std::vec::Vec<arbitree::testing::TestResult>, arbitree::Diagnostics> { arbitree::testing::run_file(a0, a1) }
fn run_source(a0: &arbitree::Source, a1: &arbitree::Registry, a2: &mut dyn std::ops::FnMut(&std::path::Path) -> std::result::Result<arbitree::Document, arbitree::Diagnostics>) -> std::result::Result<std::vec::Vec<arbitree::testing::TestResult>, arbitree::Diagnostics> { arbitree::testing::run_source(a0, a1, a2) }
fn selector(a0: impl std::iter::IntoIterator<Item = arbitree::build::Node>) -> arbitree::build::Node { arbitree::build::selector(a0) }
fn sequence(a0: impl std::iter::IntoIterator<Item = arbitree::build::Node>) -> arbitree::build::Node { arbitree::build::sequence(a0) }
fn set<'a>(a0: impl std::iter::IntoIterator<Item = (&'a str, impl std::convert::Into<serde_json::Value>)>) -> arbitree::build::Node { arbitree::build::set(a0) }
fn utility(a0: impl std::iter::IntoIterator<Item = (impl std::convert::Into<serde_json::Value>, arbitree::build::Node)>) -> arbitree::build::Node { arbitree::build::utility(a0) }
fn vote<'a>(a0: impl std::iter::IntoIterator<Item = (&'a str, impl std::convert::Into<serde_json::Value>)>) -> arbitree::build::Node { arbitree::build::vote(a0) }
fn wait(a0: impl std::convert::Into<serde_json::Value>) -> arbitree::build::Node { arbitree::build::wait(a0) }
fn write_atomic(a0: &std::path::Path, a1: &[u8]) -> std::io::Result<()> { arbitree::files::write_atomic(a0, a1) }
impl arbitree::Importer for crate::Own<(), false> {
    fn claims(self: &Self, _: &arbitree::Source) -> bool { todo!() }
    fn import(self: &Self, _: &arbitree::Source, _: &arbitree::Registry, _: &mut arbitree::Diagnostics) -> std::option::Option<serde_json::Value> { todo!() }
}
impl arbitree::Importer for crate::Own<(), true> {
    fn claims(self: &Self, _: &arbitree::Source) -> bool { todo!() }
    fn import(self: &Self, _: &arbitree::Source, _: &arbitree::Registry, _: &mut arbitree::Diagnostics) -> std::option::Option<serde_json::Value> { todo!() }
}
impl arbitree::Observer for crate::Own<(), false> {
    fn see(self: &mut Self, _: arbitree::Event) { todo!() }
}
impl arbitree::Observer for crate::Own<(), true> {
    fn see(self: &mut Self, _: arbitree::Event) { todo!() }
    fn force(self: &mut Self, _: arbitree::NodeId) -> std::option::Option<arbitree::Status> { todo!() }
    fn wants_values(self: &Self) -> bool { todo!() }
}
impl<Context: 'static + 'static, State: arbitree::LeafState + 'static> arbitree::Leaf for crate::Own<(Context, State,), false> {
    type Context = Context;
    type State = State;
    fn tick(self: &Self, _: &mut Self::Context, _: &mut Self::State, _: &mut arbitree::Tick<'_>) -> arbitree::LeafResult { todo!() }
}
impl<Context: 'static + 'static, State: arbitree::LeafState + 'static> arbitree::Leaf for crate::Own<(Context, State,), true> {
    type Context = Context;
    type State = State;
    fn tick(self: &Self, _: &mut Self::Context, _: &mut Self::State, _: &mut arbitree::Tick<'_>) -> arbitree::LeafResult { todo!() }
    fn halt(self: &Self, _: &mut Self::Context, _: &mut Self::State) -> std::result::Result<(), arbitree::LeafError> { todo!() }
}
use arbitree::AccessError as _;
use arbitree::Action as _;
use arbitree::ActionDeclaration as _;
use arbitree::Agent as _;
use arbitree::Arg as _;
use arbitree::Ballot as _;
use arbitree::BallotReport as _;
use arbitree::Blocked as _;
use arbitree::Brain as _;
use arbitree::Command as _;
use arbitree::Crowd as _;
use arbitree::CrowdError as _;
use arbitree::DVec2 as _;
use arbitree::DVec3 as _;
use arbitree::Declaration as _;
use arbitree::Diagnostic as _;
use arbitree::Diagnostics as _;
use arbitree::Document as _;
use arbitree::DtError as _;
use arbitree::Election as _;
use arbitree::Event as _;
use arbitree::EventId as _;
use arbitree::Expression as _;
use arbitree::FunctionReference as _;
use arbitree::Importer as _;
use arbitree::Input as _;
use arbitree::Json as _;
use arbitree::JsonKind as _;
use arbitree::JsonMember as _;
use arbitree::Key as _;
use arbitree::KeyKind as _;
use arbitree::Leaf as _;
use arbitree::LeafError as _;
use arbitree::LeafResult as _;
use arbitree::LeafState as _;
use arbitree::ListInput as _;
use arbitree::ListWriter as _;
use arbitree::Member as _;
use arbitree::Motor as _;
use arbitree::NodeId as _;
use arbitree::NodeInfo as _;
use arbitree::NodeReport as _;
use arbitree::Observer as _;
use arbitree::Param as _;
use arbitree::PlanOutcome as _;
use arbitree::PlanReport as _;
use arbitree::Reading as _;
use arbitree::Reference as _;
use arbitree::Registry as _;
use arbitree::Report as _;
use arbitree::Scalar as _;
use arbitree::SearchEnd as _;
use arbitree::Severity as _;
use arbitree::Shape as _;
use arbitree::Snapshot as _;
use arbitree::SnapshotError as _;
use arbitree::Source as _;
use arbitree::Spec as _;
use arbitree::StateInfo as _;
use arbitree::Status as _;
use arbitree::TestReport as _;
use arbitree::Tick as _;
use arbitree::TickError as _;
use arbitree::Trace as _;
use arbitree::TransitionInfo as _;
use arbitree::TransitionReport as _;
use arbitree::Type as _;
use arbitree::Value as _;
use arbitree::ValueRef as _;
use arbitree::VoteReport as _;
use arbitree::build::Blueprint as _;
use arbitree::build::Goal as _;
use arbitree::build::Node as _;
use arbitree::build::State as _;
use arbitree::build::Step as _;
use arbitree::build::Transition as _;
use arbitree::build::arbitrate as _;
use arbitree::build::call as _;
use arbitree::build::check as _;
use arbitree::build::decide as _;
use arbitree::build::machine as _;
use arbitree::build::parallel as _;
use arbitree::build::plan as _;
use arbitree::build::selector as _;
use arbitree::build::sequence as _;
use arbitree::build::set as _;
use arbitree::build::utility as _;
use arbitree::build::vote as _;
use arbitree::build::wait as _;
use arbitree::check_dt as _;
use arbitree::files::in_plain_words as _;
use arbitree::files::pretty_json as _;
use arbitree::files::read_limited as _;
use arbitree::files::write_atomic as _;
use arbitree::limits::CHILDREN as _;
use arbitree::limits::DIAGNOSTICS as _;
use arbitree::limits::DT_SECONDS as _;
use arbitree::limits::EXPANDED_BYTES as _;
use arbitree::limits::EXPRESSION_BYTES as _;
use arbitree::limits::EXPRESSION_DEPTH as _;
use arbitree::limits::EXPRESSION_OPERATIONS as _;
use arbitree::limits::FIELDS as _;
use arbitree::limits::FILE_BYTES as _;
use arbitree::limits::FUNCTION_ARGUMENTS as _;
use arbitree::limits::INCLUDES as _;
use arbitree::limits::JSON_DEPTH as _;
use arbitree::limits::MOTORS as _;
use arbitree::limits::NODES as _;
use arbitree::limits::NODE_DEPTH as _;
use arbitree::limits::PLAN_STATES as _;
use arbitree::limits::SNAPSHOT_BYTES as _;
use arbitree::nearest as _;
use arbitree::step::Answer as _;
use arbitree::step::Finished as _;
use arbitree::step::Step as _;
use arbitree::testing::TestResult as _;
use arbitree::testing::run_file as _;
use arbitree::testing::run_source as _;
}
mod of_arbitree_cli {
fn run(a0: impl std::iter::IntoIterator<Item = std::ffi::OsString>, a1: arbitree_worlds::Worlds) -> u8 { arbitree_cli::run(a0, a1) }
use arbitree_cli::run as _;
}
mod of_arbitree_contest {
fn CompareOptions_alpha_field(it: &mut arbitree_contest::CompareOptions, value: f64) { if let arbitree_contest::CompareOptions { alpha: field, .. } = it { *field = value; } }
fn CompareOptions_coverage_field(it: &mut arbitree_contest::CompareOptions, value: bool) { if let arbitree_contest::CompareOptions { coverage: field, .. } = it { *field = value; } }
fn CompareOptions_field_field(it: &mut arbitree_contest::CompareOptions, value: arbitree_contest::FieldOptions) { if let arbitree_contest::CompareOptions { field: field, .. } = it { *field = value; } }
fn CompareOptions_margin_field(it: &mut arbitree_contest::CompareOptions, value: std::option::Option<f64>) { if let arbitree_contest::CompareOptions { margin: field, .. } = it { *field = value; } }
fn CompareOptions_max_pairs_field(it: &mut arbitree_contest::CompareOptions, value: usize) { if let arbitree_contest::CompareOptions { max_pairs: field, .. } = it { *field = value; } }
fn CompareOptions_seed_field(it: &mut arbitree_contest::CompareOptions, value: u64) { if let arbitree_contest::CompareOptions { seed: field, .. } = it { *field = value; } }
fn CompareOptions_traits(it: arbitree_contest::CompareOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn CompareOptions_traits_2<'de>(it: arbitree_contest::CompareOptions) -> impl serde::de::Deserialize<'de> where arbitree_contest::CompareOptions: std::default::Default { it }
fn Comparison_alpha_field(it: &mut arbitree_contest::Comparison, value: f64) { if let arbitree_contest::Comparison { alpha: field, .. } = it { *field = value; } }
fn Comparison_coverage_field(it: &mut arbitree_contest::Comparison, value: std::vec::Vec<arbitree_contest::Coverage>) { if let arbitree_contest::Comparison { coverage: field, .. } = it { *field = value; } }
fn Comparison_error_field(it: &mut arbitree_contest::Comparison, value: std::option::Option<std::string::String>) { if let arbitree_contest::Comparison { error: field, .. } = it { *field = value; } }
fn Comparison_failures_field(it: &mut arbitree_contest::Comparison, value: usize) { if let arbitree_contest::Comparison { failures: field, .. } = it { *field = value; } }
fn Comparison_gain_field(it: &mut arbitree_contest::Comparison, value: arbitree_contest::Gain) { if let arbitree_contest::Comparison { gain: field, .. } = it { *field = value; } }
fn Comparison_is_no_worse<'it>(a0: &'it arbitree_contest::Comparison) -> bool { <arbitree_contest::Comparison>::is_no_worse(a0) }
fn Comparison_margin_field(it: &mut arbitree_contest::Comparison, value: f64) { if let arbitree_contest::Comparison { margin: field, .. } = it { *field = value; } }
fn Comparison_matchups_field(it: &mut arbitree_contest::Comparison, value: std::vec::Vec<arbitree_contest::Matchup>) { if let arbitree_contest::Comparison { matchups: field, .. } = it { *field = value; } }
fn Comparison_traits(it: arbitree_contest::Comparison) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Comparison_verdict_field(it: &mut arbitree_contest::Comparison, value: arbitree_contest::Verdict) { if let arbitree_contest::Comparison { verdict: field, .. } = it { *field = value; } }
fn Comparison_worst_field(it: &mut arbitree_contest::Comparison, value: std::vec::Vec<arbitree_contest::Regression>) { if let arbitree_contest::Comparison { worst: field, .. } = it { *field = value; } }
fn Coverage_brain_field(it: &mut arbitree_contest::Coverage, value: std::string::String) { if let arbitree_contest::Coverage { brain: field, .. } = it { *field = value; } }
fn Coverage_nodes_field(it: &mut arbitree_contest::Coverage, value: std::vec::Vec<arbitree_contest::NodeCoverage>) { if let arbitree_contest::Coverage { nodes: field, .. } = it { *field = value; } }
fn Coverage_traits(it: arbitree_contest::Coverage) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn ENTRANTS_value() -> usize { arbitree_contest::limits::ENTRANTS }
fn EVOLVED_NODES_value() -> usize { arbitree_contest::limits::EVOLVED_NODES }
fn Error_File_built(a0: arbitree::Diagnostics) -> arbitree_contest::Error { arbitree_contest::Error::File(a0) }
fn Error_Io_built(a0: std::path::PathBuf, a1: std::io::Error) -> arbitree_contest::Error { arbitree_contest::Error::Io { r#path: a0, r#cause: a1 } }
fn Error_Options_built(a0: std::string::String) -> arbitree_contest::Error { arbitree_contest::Error::Options(a0) }
fn Error_Refused_built(a0: std::string::String) -> arbitree_contest::Error { arbitree_contest::Error::Refused(a0) }
fn Error_Runner_built(a0: std::boxed::Box<dyn std::error::Error + std::marker::Send + std::marker::Sync>) -> arbitree_contest::Error { arbitree_contest::Error::Runner(a0) }
fn Error_matched(it: arbitree_contest::Error) { match it { arbitree_contest::Error::Options { .. } | arbitree_contest::Error::Refused { .. } | arbitree_contest::Error::File { .. } | arbitree_contest::Error::Io { .. } | arbitree_contest::Error::Runner { .. } | _ => {} } }
fn Error_traits(it: arbitree_contest::Error) -> impl std::convert::From<arbitree::Diagnostics> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Evolution_check_field(it: &mut arbitree_contest::Evolution, value: arbitree_contest::Gain) { if let arbitree_contest::Evolution { check: field, .. } = it { *field = value; } }
fn Evolution_history_field(it: &mut arbitree_contest::Evolution, value: std::vec::Vec<arbitree_contest::Generation>) { if let arbitree_contest::Evolution { history: field, .. } = it { *field = value; } }
fn Evolution_size_field(it: &mut arbitree_contest::Evolution, value: usize) { if let arbitree_contest::Evolution { size: field, .. } = it { *field = value; } }
fn Evolution_text_field(it: &mut arbitree_contest::Evolution, value: std::string::String) { if let arbitree_contest::Evolution { text: field, .. } = it { *field = value; } }
fn Evolution_to_html<'it>(a0: &'it arbitree_contest::Evolution) -> std::string::String { <arbitree_contest::Evolution>::to_html(a0) }
fn Evolution_traits(it: arbitree_contest::Evolution) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn EvolveOptions_check_field(it: &mut arbitree_contest::EvolveOptions, value: usize) { if let arbitree_contest::EvolveOptions { check: field, .. } = it { *field = value; } }
fn EvolveOptions_checkpoint_field(it: &mut arbitree_contest::EvolveOptions, value: std::option::Option<std::path::PathBuf>) { if let arbitree_contest::EvolveOptions { checkpoint: field, .. } = it { *field = value; } }
fn EvolveOptions_field_field(it: &mut arbitree_contest::EvolveOptions, value: arbitree_contest::FieldOptions) { if let arbitree_contest::EvolveOptions { field: field, .. } = it { *field = value; } }
fn EvolveOptions_generations_field(it: &mut arbitree_contest::EvolveOptions, value: usize) { if let arbitree_contest::EvolveOptions { generations: field, .. } = it { *field = value; } }
fn EvolveOptions_matches_field(it: &mut arbitree_contest::EvolveOptions, value: usize) { if let arbitree_contest::EvolveOptions { matches: field, .. } = it { *field = value; } }
fn EvolveOptions_max_nodes_field(it: &mut arbitree_contest::EvolveOptions, value: usize) { if let arbitree_contest::EvolveOptions { max_nodes: field, .. } = it { *field = value; } }
fn EvolveOptions_parsimony_field(it: &mut arbitree_contest::EvolveOptions, value: f64) { if let arbitree_contest::EvolveOptions { parsimony: field, .. } = it { *field = value; } }
fn EvolveOptions_population_field(it: &mut arbitree_contest::EvolveOptions, value: usize) { if let arbitree_contest::EvolveOptions { population: field, .. } = it { *field = value; } }
fn EvolveOptions_resume_field(it: &mut arbitree_contest::EvolveOptions, value: bool) { if let arbitree_contest::EvolveOptions { resume: field, .. } = it { *field = value; } }
fn EvolveOptions_seed_field(it: &mut arbitree_contest::EvolveOptions, value: u64) { if let arbitree_contest::EvolveOptions { seed: field, .. } = it { *field = value; } }
fn EvolveOptions_traits(it: arbitree_contest::EvolveOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn EvolveOptions_traits_2<'de>(it: arbitree_contest::EvolveOptions) -> impl serde::de::Deserialize<'de> where arbitree_contest::EvolveOptions: std::default::Default { it }
fn EvolveOptions_without_field(it: &mut arbitree_contest::EvolveOptions, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::EvolveOptions { without: field, .. } = it { *field = value; } }
fn EvolveOptions_world_field(it: &mut arbitree_contest::EvolveOptions, value: std::option::Option<std::string::String>) { if let arbitree_contest::EvolveOptions { world: field, .. } = it { *field = value; } }
fn FieldOptions_against_field(it: &mut arbitree_contest::FieldOptions, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::FieldOptions { against: field, .. } = it { *field = value; } }
fn FieldOptions_by_field(it: &mut arbitree_contest::FieldOptions, value: std::option::Option<arbitree_contest::Measure>) { if let arbitree_contest::FieldOptions { by: field, .. } = it { *field = value; } }
fn FieldOptions_scenes_field(it: &mut arbitree_contest::FieldOptions, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::FieldOptions { scenes: field, .. } = it { *field = value; } }
fn FieldOptions_seat_field(it: &mut arbitree_contest::FieldOptions, value: std::option::Option<usize>) { if let arbitree_contest::FieldOptions { seat: field, .. } = it { *field = value; } }
fn FieldOptions_traits(it: arbitree_contest::FieldOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn FieldOptions_traits_2<'de>(it: arbitree_contest::FieldOptions) -> impl serde::de::Deserialize<'de> where arbitree_contest::FieldOptions: std::default::Default { it }
fn GENERATIONS_value() -> usize { arbitree_contest::limits::GENERATIONS }
fn Gain_after_field(it: &mut arbitree_contest::Gain, value: f64) { if let arbitree_contest::Gain { after: field, .. } = it { *field = value; } }
fn Gain_before_field(it: &mut arbitree_contest::Gain, value: f64) { if let arbitree_contest::Gain { before: field, .. } = it { *field = value; } }
fn Gain_gain_field(it: &mut arbitree_contest::Gain, value: f64) { if let arbitree_contest::Gain { gain: field, .. } = it { *field = value; } }
fn Gain_high_field(it: &mut arbitree_contest::Gain, value: f64) { if let arbitree_contest::Gain { high: field, .. } = it { *field = value; } }
fn Gain_low_field(it: &mut arbitree_contest::Gain, value: f64) { if let arbitree_contest::Gain { low: field, .. } = it { *field = value; } }
fn Gain_measure_field(it: &mut arbitree_contest::Gain, value: arbitree_contest::Measure) { if let arbitree_contest::Gain { measure: field, .. } = it { *field = value; } }
fn Gain_pairs_field(it: &mut arbitree_contest::Gain, value: usize) { if let arbitree_contest::Gain { pairs: field, .. } = it { *field = value; } }
fn Gain_traits(it: arbitree_contest::Gain) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Generation_best_field(it: &mut arbitree_contest::Generation, value: f64) { if let arbitree_contest::Generation { best: field, .. } = it { *field = value; } }
fn Generation_best_size_field(it: &mut arbitree_contest::Generation, value: usize) { if let arbitree_contest::Generation { best_size: field, .. } = it { *field = value; } }
fn Generation_mean_field(it: &mut arbitree_contest::Generation, value: f64) { if let arbitree_contest::Generation { mean: field, .. } = it { *field = value; } }
fn Generation_mean_size_field(it: &mut arbitree_contest::Generation, value: f64) { if let arbitree_contest::Generation { mean_size: field, .. } = it { *field = value; } }
fn Generation_traits(it: arbitree_contest::Generation) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Generation_traits_2<'de>(it: arbitree_contest::Generation) -> impl serde::de::Deserialize<'de> { it }
fn JobResult_from_bytes(a0: &[u8]) -> std::result::Result<arbitree_contest::JobResult, arbitree_contest::Error> { <arbitree_contest::JobResult>::from_bytes(a0) }
fn JobResult_to_bytes<'it>(a0: &'it arbitree_contest::JobResult) -> std::vec::Vec<u8> { <arbitree_contest::JobResult>::to_bytes(a0) }
fn JobResult_traits(it: arbitree_contest::JobResult) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Job_from_bytes(a0: &arbitree_worlds::Worlds, a1: &[u8]) -> std::result::Result<arbitree_contest::Job, arbitree_contest::Error> { <arbitree_contest::Job>::from_bytes(a0, a1) }
fn Job_play<'it>(a0: &'it arbitree_contest::Job) -> std::result::Result<arbitree_contest::JobResult, arbitree_contest::Error> { <arbitree_contest::Job>::play(a0) }
fn Job_to_bytes<'it>(a0: &'it arbitree_contest::Job) -> std::result::Result<std::vec::Vec<u8>, arbitree_contest::Error> { <arbitree_contest::Job>::to_bytes(a0) }
fn Job_traits(it: arbitree_contest::Job) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn LINE_BYTES_value() -> u64 { arbitree_contest::limits::LINE_BYTES }
fn MatchSheet_add<'it>(a0: &'it mut arbitree_contest::MatchSheet, a1: &arbitree_contest::Row) -> std::result::Result<(), arbitree_contest::Error> { <arbitree_contest::MatchSheet>::add(a0, a1) }
fn MatchSheet_create(a0: &std::path::Path) -> std::result::Result<arbitree_contest::MatchSheet, arbitree_contest::Error> { <arbitree_contest::MatchSheet>::create(a0) }
fn MatchSheet_traits(it: arbitree_contest::MatchSheet) -> impl std::marker::Send + std::marker::Sync { it }
fn Matchup_after_field(it: &mut arbitree_contest::Matchup, value: f64) { if let arbitree_contest::Matchup { after: field, .. } = it { *field = value; } }
fn Matchup_before_field(it: &mut arbitree_contest::Matchup, value: f64) { if let arbitree_contest::Matchup { before: field, .. } = it { *field = value; } }
fn Matchup_opponent_field(it: &mut arbitree_contest::Matchup, value: std::string::String) { if let arbitree_contest::Matchup { opponent: field, .. } = it { *field = value; } }
fn Matchup_scene_field(it: &mut arbitree_contest::Matchup, value: std::string::String) { if let arbitree_contest::Matchup { scene: field, .. } = it { *field = value; } }
fn Matchup_traits(it: arbitree_contest::Matchup) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Measure_Score_built() -> arbitree_contest::Measure { arbitree_contest::Measure::Score }
fn Measure_Wins_built() -> arbitree_contest::Measure { arbitree_contest::Measure::Wins }
fn Measure_matched(it: arbitree_contest::Measure) { match it { arbitree_contest::Measure::Wins { .. } | arbitree_contest::Measure::Score { .. } | _ => {} } }
fn Measure_show(a0: arbitree_contest::Measure, a1: f64) -> std::string::String { <arbitree_contest::Measure>::show(a0, a1) }
fn Measure_traits(it: arbitree_contest::Measure) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Measure_traits_2<'de>(it: arbitree_contest::Measure) -> impl serde::de::Deserialize<'de> { it }
fn NodeCoverage_identity_field(it: &mut arbitree_contest::NodeCoverage, value: std::string::String) { if let arbitree_contest::NodeCoverage { identity: field, .. } = it { *field = value; } }
fn NodeCoverage_label_field(it: &mut arbitree_contest::NodeCoverage, value: std::string::String) { if let arbitree_contest::NodeCoverage { label: field, .. } = it { *field = value; } }
fn NodeCoverage_location_field(it: &mut arbitree_contest::NodeCoverage, value: std::string::String) { if let arbitree_contest::NodeCoverage { location: field, .. } = it { *field = value; } }
fn NodeCoverage_parent_field(it: &mut arbitree_contest::NodeCoverage, value: std::option::Option<arbitree::NodeId>) { if let arbitree_contest::NodeCoverage { parent: field, .. } = it { *field = value; } }
fn NodeCoverage_ran_field(it: &mut arbitree_contest::NodeCoverage, value: u64) { if let arbitree_contest::NodeCoverage { ran: field, .. } = it { *field = value; } }
fn NodeCoverage_states_field(it: &mut arbitree_contest::NodeCoverage, value: std::vec::Vec<arbitree_contest::PartCoverage>) { if let arbitree_contest::NodeCoverage { states: field, .. } = it { *field = value; } }
fn NodeCoverage_traits(it: arbitree_contest::NodeCoverage) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn NodeCoverage_transitions_field(it: &mut arbitree_contest::NodeCoverage, value: std::vec::Vec<arbitree_contest::PartCoverage>) { if let arbitree_contest::NodeCoverage { transitions: field, .. } = it { *field = value; } }
fn NodeCoverage_voted_field(it: &mut arbitree_contest::NodeCoverage, value: u64) { if let arbitree_contest::NodeCoverage { voted: field, .. } = it { *field = value; } }
fn NodeCoverage_won_field(it: &mut arbitree_contest::NodeCoverage, value: u64) { if let arbitree_contest::NodeCoverage { won: field, .. } = it { *field = value; } }
fn PARAMS_value() -> usize { arbitree_contest::limits::PARAMS }
fn POPULATION_value() -> usize { arbitree_contest::limits::POPULATION }
fn PartCoverage_count_field(it: &mut arbitree_contest::PartCoverage, value: u64) { if let arbitree_contest::PartCoverage { count: field, .. } = it { *field = value; } }
fn PartCoverage_label_field(it: &mut arbitree_contest::PartCoverage, value: std::string::String) { if let arbitree_contest::PartCoverage { label: field, .. } = it { *field = value; } }
fn PartCoverage_traits(it: arbitree_contest::PartCoverage) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Progress_done_field(it: &mut arbitree_contest::Progress, value: usize) { if let arbitree_contest::Progress { done: field, .. } = it { *field = value; } }
fn Progress_total_field(it: &mut arbitree_contest::Progress, value: usize) { if let arbitree_contest::Progress { total: field, .. } = it { *field = value; } }
fn Progress_traits(it: arbitree_contest::Progress) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Recipe_brains_field(it: &mut arbitree_contest::Recipe, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::Recipe { brains: field, .. } = it { *field = value; } }
fn Recipe_scene_field(it: &mut arbitree_contest::Recipe, value: std::string::String) { if let arbitree_contest::Recipe { scene: field, .. } = it { *field = value; } }
fn Recipe_seed_field(it: &mut arbitree_contest::Recipe, value: u64) { if let arbitree_contest::Recipe { seed: field, .. } = it { *field = value; } }
fn Recipe_teams_field(it: &mut arbitree_contest::Recipe, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::Recipe { teams: field, .. } = it { *field = value; } }
fn Recipe_traits(it: arbitree_contest::Recipe) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Recipe_traits_2<'de>(it: arbitree_contest::Recipe) -> impl serde::de::Deserialize<'de> { it }
fn Record_draws_field(it: &mut arbitree_contest::Record, value: usize) { if let arbitree_contest::Record { draws: field, .. } = it { *field = value; } }
fn Record_first_win_field(it: &mut arbitree_contest::Record, value: std::option::Option<std::string::String>) { if let arbitree_contest::Record { first_win: field, .. } = it { *field = value; } }
fn Record_losses_field(it: &mut arbitree_contest::Record, value: usize) { if let arbitree_contest::Record { losses: field, .. } = it { *field = value; } }
fn Record_percent<'it>(a0: &'it arbitree_contest::Record) -> std::option::Option<f64> { <arbitree_contest::Record>::percent(a0) }
fn Record_points<'it>(a0: &'it arbitree_contest::Record) -> f64 { <arbitree_contest::Record>::points(a0) }
fn Record_traits(it: arbitree_contest::Record) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Record_wins_field(it: &mut arbitree_contest::Record, value: usize) { if let arbitree_contest::Record { wins: field, .. } = it { *field = value; } }
fn Regression_after_field(it: &mut arbitree_contest::Regression, value: std::string::String) { if let arbitree_contest::Regression { after: field, .. } = it { *field = value; } }
fn Regression_before_field(it: &mut arbitree_contest::Regression, value: std::string::String) { if let arbitree_contest::Regression { before: field, .. } = it { *field = value; } }
fn Regression_command_field(it: &mut arbitree_contest::Regression, value: std::string::String) { if let arbitree_contest::Regression { command: field, .. } = it { *field = value; } }
fn Regression_new_field(it: &mut arbitree_contest::Regression, value: arbitree_contest::Recipe) { if let arbitree_contest::Regression { new: field, .. } = it { *field = value; } }
fn Regression_old_field(it: &mut arbitree_contest::Regression, value: arbitree_contest::Recipe) { if let arbitree_contest::Regression { old: field, .. } = it { *field = value; } }
fn Regression_opponent_field(it: &mut arbitree_contest::Regression, value: std::string::String) { if let arbitree_contest::Regression { opponent: field, .. } = it { *field = value; } }
fn Regression_traits(it: arbitree_contest::Regression) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Row_command<'it>(a0: &'it arbitree_contest::Row) -> std::option::Option<std::string::String> { <arbitree_contest::Row>::command(a0) }
fn Row_hash_field(it: &mut arbitree_contest::Row, value: std::option::Option<std::string::String>) { if let arbitree_contest::Row { hash: field, .. } = it { *field = value; } }
fn Row_number_field(it: &mut arbitree_contest::Row, value: usize) { if let arbitree_contest::Row { number: field, .. } = it { *field = value; } }
fn Row_reason_field(it: &mut arbitree_contest::Row, value: std::string::String) { if let arbitree_contest::Row { reason: field, .. } = it { *field = value; } }
fn Row_recipe_field(it: &mut arbitree_contest::Row, value: std::option::Option<arbitree_contest::Recipe>) { if let arbitree_contest::Row { recipe: field, .. } = it { *field = value; } }
fn Row_scene_field(it: &mut arbitree_contest::Row, value: std::string::String) { if let arbitree_contest::Row { scene: field, .. } = it { *field = value; } }
fn Row_seed_field(it: &mut arbitree_contest::Row, value: u64) { if let arbitree_contest::Row { seed: field, .. } = it { *field = value; } }
fn Row_sides_field(it: &mut arbitree_contest::Row, value: std::vec::Vec<arbitree_contest::Side>) { if let arbitree_contest::Row { sides: field, .. } = it { *field = value; } }
fn Row_ticks_field(it: &mut arbitree_contest::Row, value: u64) { if let arbitree_contest::Row { ticks: field, .. } = it { *field = value; } }
fn Row_traits(it: arbitree_contest::Row) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Row_traits_2<'de>(it: arbitree_contest::Row) -> impl serde::de::Deserialize<'de> { it }
fn Runner_object(it: &dyn arbitree_contest::Runner) {}
fn Runner_run<'it, It: arbitree_contest::Runner>(a0: &'it It, a1: &[arbitree_contest::Job]) -> std::result::Result<std::vec::Vec<arbitree_contest::JobResult>, arbitree_contest::Error> { <It as arbitree_contest::Runner>::run(a0, a1) }
fn Runner_width<'it, It: arbitree_contest::Runner>(a0: &'it It) -> usize { <It as arbitree_contest::Runner>::width(a0) }
fn SEEDS_value() -> usize { arbitree_contest::limits::SEEDS }
fn SideResult_Draw_built() -> arbitree_contest::SideResult { arbitree_contest::SideResult::Draw }
fn SideResult_Forfeit_built() -> arbitree_contest::SideResult { arbitree_contest::SideResult::Forfeit }
fn SideResult_Loss_built() -> arbitree_contest::SideResult { arbitree_contest::SideResult::Loss }
fn SideResult_Win_built() -> arbitree_contest::SideResult { arbitree_contest::SideResult::Win }
fn SideResult_matched(it: arbitree_contest::SideResult) { match it { arbitree_contest::SideResult::Win { .. } | arbitree_contest::SideResult::Draw { .. } | arbitree_contest::SideResult::Loss { .. } | arbitree_contest::SideResult::Forfeit { .. } | _ => {} } }
fn SideResult_traits(it: arbitree_contest::SideResult) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn SideResult_traits_2<'de>(it: arbitree_contest::SideResult) -> impl serde::de::Deserialize<'de> { it }
fn Side_error_field(it: &mut arbitree_contest::Side, value: std::option::Option<std::string::String>) { if let arbitree_contest::Side { error: field, .. } = it { *field = value; } }
fn Side_name_field(it: &mut arbitree_contest::Side, value: std::string::String) { if let arbitree_contest::Side { name: field, .. } = it { *field = value; } }
fn Side_result_field(it: &mut arbitree_contest::Side, value: arbitree_contest::SideResult) { if let arbitree_contest::Side { result: field, .. } = it { *field = value; } }
fn Side_score_field(it: &mut arbitree_contest::Side, value: f64) { if let arbitree_contest::Side { score: field, .. } = it { *field = value; } }
fn Side_traits(it: arbitree_contest::Side) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Side_traits_2<'de>(it: arbitree_contest::Side) -> impl serde::de::Deserialize<'de> { it }
fn Standing_against_field(it: &mut arbitree_contest::Standing, value: std::vec::Vec<arbitree_contest::Record>) { if let arbitree_contest::Standing { against: field, .. } = it { *field = value; } }
fn Standing_error_field(it: &mut arbitree_contest::Standing, value: std::option::Option<std::string::String>) { if let arbitree_contest::Standing { error: field, .. } = it { *field = value; } }
fn Standing_forfeits_field(it: &mut arbitree_contest::Standing, value: usize) { if let arbitree_contest::Standing { forfeits: field, .. } = it { *field = value; } }
fn Standing_high_field(it: &mut arbitree_contest::Standing, value: f64) { if let arbitree_contest::Standing { high: field, .. } = it { *field = value; } }
fn Standing_low_field(it: &mut arbitree_contest::Standing, value: f64) { if let arbitree_contest::Standing { low: field, .. } = it { *field = value; } }
fn Standing_name_field(it: &mut arbitree_contest::Standing, value: std::string::String) { if let arbitree_contest::Standing { name: field, .. } = it { *field = value; } }
fn Standing_rank_field(it: &mut arbitree_contest::Standing, value: usize) { if let arbitree_contest::Standing { rank: field, .. } = it { *field = value; } }
fn Standing_rating_field(it: &mut arbitree_contest::Standing, value: f64) { if let arbitree_contest::Standing { rating: field, .. } = it { *field = value; } }
fn Standing_record_field(it: &mut arbitree_contest::Standing, value: arbitree_contest::Record) { if let arbitree_contest::Standing { record: field, .. } = it { *field = value; } }
fn Standing_score_field(it: &mut arbitree_contest::Standing, value: f64) { if let arbitree_contest::Standing { score: field, .. } = it { *field = value; } }
fn Standing_traits(it: arbitree_contest::Standing) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TEAM_SIZE_value() -> usize { arbitree_contest::limits::TEAM_SIZE }
fn Threads_new(a0: std::option::Option<std::num::NonZeroUsize>) -> std::result::Result<arbitree_contest::Threads, arbitree_contest::Error> { <arbitree_contest::Threads>::new(a0) }
fn Threads_traits(it: arbitree_contest::Threads) -> impl arbitree_contest::Runner + std::marker::Send + std::marker::Sync { it }
fn TournamentOptions_coverage_field(it: &mut arbitree_contest::TournamentOptions, value: bool) { if let arbitree_contest::TournamentOptions { coverage: field, .. } = it { *field = value; } }
fn TournamentOptions_entrants_field(it: &mut arbitree_contest::TournamentOptions, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::TournamentOptions { entrants: field, .. } = it { *field = value; } }
fn TournamentOptions_include_within_field(it: &mut arbitree_contest::TournamentOptions, value: std::option::Option<std::path::PathBuf>) { if let arbitree_contest::TournamentOptions { include_within: field, .. } = it { *field = value; } }
fn TournamentOptions_melee_field(it: &mut arbitree_contest::TournamentOptions, value: std::option::Option<usize>) { if let arbitree_contest::TournamentOptions { melee: field, .. } = it { *field = value; } }
fn TournamentOptions_results_field(it: &mut arbitree_contest::TournamentOptions, value: std::option::Option<std::path::PathBuf>) { if let arbitree_contest::TournamentOptions { results: field, .. } = it { *field = value; } }
fn TournamentOptions_resume_field(it: &mut arbitree_contest::TournamentOptions, value: bool) { if let arbitree_contest::TournamentOptions { resume: field, .. } = it { *field = value; } }
fn TournamentOptions_scenes_field(it: &mut arbitree_contest::TournamentOptions, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::TournamentOptions { scenes: field, .. } = it { *field = value; } }
fn TournamentOptions_seed_field(it: &mut arbitree_contest::TournamentOptions, value: u64) { if let arbitree_contest::TournamentOptions { seed: field, .. } = it { *field = value; } }
fn TournamentOptions_seeds_field(it: &mut arbitree_contest::TournamentOptions, value: usize) { if let arbitree_contest::TournamentOptions { seeds: field, .. } = it { *field = value; } }
fn TournamentOptions_team_size_field(it: &mut arbitree_contest::TournamentOptions, value: std::option::Option<usize>) { if let arbitree_contest::TournamentOptions { team_size: field, .. } = it { *field = value; } }
fn TournamentOptions_traits(it: arbitree_contest::TournamentOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TournamentOptions_traits_2<'de>(it: arbitree_contest::TournamentOptions) -> impl serde::de::Deserialize<'de> where arbitree_contest::TournamentOptions: std::default::Default { it }
fn TournamentReport_coverage_field(it: &mut arbitree_contest::TournamentReport, value: std::vec::Vec<arbitree_contest::Coverage>) { if let arbitree_contest::TournamentReport { coverage: field, .. } = it { *field = value; } }
fn TournamentReport_first_seed_field(it: &mut arbitree_contest::TournamentReport, value: u64) { if let arbitree_contest::TournamentReport { first_seed: field, .. } = it { *field = value; } }
fn TournamentReport_matches_field(it: &mut arbitree_contest::TournamentReport, value: usize) { if let arbitree_contest::TournamentReport { matches: field, .. } = it { *field = value; } }
fn TournamentReport_rules_version_field(it: &mut arbitree_contest::TournamentReport, value: u32) { if let arbitree_contest::TournamentReport { rules_version: field, .. } = it { *field = value; } }
fn TournamentReport_scenes_field(it: &mut arbitree_contest::TournamentReport, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::TournamentReport { scenes: field, .. } = it { *field = value; } }
fn TournamentReport_seeds_field(it: &mut arbitree_contest::TournamentReport, value: usize) { if let arbitree_contest::TournamentReport { seeds: field, .. } = it { *field = value; } }
fn TournamentReport_standings_field(it: &mut arbitree_contest::TournamentReport, value: std::vec::Vec<arbitree_contest::Standing>) { if let arbitree_contest::TournamentReport { standings: field, .. } = it { *field = value; } }
fn TournamentReport_summary<'it>(a0: &'it arbitree_contest::TournamentReport) -> std::string::String { <arbitree_contest::TournamentReport>::summary(a0) }
fn TournamentReport_ticks_field(it: &mut arbitree_contest::TournamentReport, value: u64) { if let arbitree_contest::TournamentReport { ticks: field, .. } = it { *field = value; } }
fn TournamentReport_to_csv<'it>(a0: &'it arbitree_contest::TournamentReport) -> std::string::String { <arbitree_contest::TournamentReport>::to_csv(a0) }
fn TournamentReport_to_html<'it>(a0: &'it arbitree_contest::TournamentReport) -> std::string::String { <arbitree_contest::TournamentReport>::to_html(a0) }
fn TournamentReport_traits(it: arbitree_contest::TournamentReport) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TournamentReport_world_field(it: &mut arbitree_contest::TournamentReport, value: std::string::String) { if let arbitree_contest::TournamentReport { world: field, .. } = it { *field = value; } }
fn Tournament_matches<'it>(a0: &'it arbitree_contest::Tournament) -> usize { <arbitree_contest::Tournament>::matches(a0) }
fn Tournament_new(a0: &arbitree_worlds::Worlds, a1: arbitree_contest::TournamentOptions) -> std::result::Result<arbitree_contest::Tournament, arbitree_contest::Error> { <arbitree_contest::Tournament>::new(a0, a1) }
fn Tournament_of_brains(a0: &arbitree_worlds::Worlds, a1: arbitree_contest::TournamentOptions) -> std::result::Result<arbitree_contest::Tournament, arbitree_contest::Error> { <arbitree_contest::Tournament>::of_brains(a0, a1) }
fn Tournament_run<'it>(a0: &'it arbitree_contest::Tournament, a1: &dyn arbitree_contest::Runner, a2: &mut dyn std::ops::FnMut(&arbitree_contest::Row) -> std::result::Result<(), arbitree_contest::Error>) -> std::result::Result<arbitree_contest::TournamentReport, arbitree_contest::Error> { <arbitree_contest::Tournament>::run(a0, a1, a2) }
fn Tournament_skipped<'it>(a0: &'it arbitree_contest::Tournament) -> &'it [std::string::String] { <arbitree_contest::Tournament>::skipped(a0) }
fn Tournament_traits(it: arbitree_contest::Tournament) -> impl std::marker::Send + std::marker::Sync { it }
fn TuneOptions_check_field(it: &mut arbitree_contest::TuneOptions, value: usize) { if let arbitree_contest::TuneOptions { check: field, .. } = it { *field = value; } }
fn TuneOptions_field_field(it: &mut arbitree_contest::TuneOptions, value: arbitree_contest::FieldOptions) { if let arbitree_contest::TuneOptions { field: field, .. } = it { *field = value; } }
fn TuneOptions_generations_field(it: &mut arbitree_contest::TuneOptions, value: usize) { if let arbitree_contest::TuneOptions { generations: field, .. } = it { *field = value; } }
fn TuneOptions_matches_field(it: &mut arbitree_contest::TuneOptions, value: usize) { if let arbitree_contest::TuneOptions { matches: field, .. } = it { *field = value; } }
fn TuneOptions_params_field(it: &mut arbitree_contest::TuneOptions, value: std::vec::Vec<std::string::String>) { if let arbitree_contest::TuneOptions { params: field, .. } = it { *field = value; } }
fn TuneOptions_population_field(it: &mut arbitree_contest::TuneOptions, value: usize) { if let arbitree_contest::TuneOptions { population: field, .. } = it { *field = value; } }
fn TuneOptions_seed_field(it: &mut arbitree_contest::TuneOptions, value: u64) { if let arbitree_contest::TuneOptions { seed: field, .. } = it { *field = value; } }
fn TuneOptions_traits(it: arbitree_contest::TuneOptions) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TuneOptions_traits_2<'de>(it: arbitree_contest::TuneOptions) -> impl serde::de::Deserialize<'de> where arbitree_contest::TuneOptions: std::default::Default { it }
fn TunedParam_max_field(it: &mut arbitree_contest::TunedParam, value: f64) { if let arbitree_contest::TunedParam { max: field, .. } = it { *field = value; } }
fn TunedParam_min_field(it: &mut arbitree_contest::TunedParam, value: f64) { if let arbitree_contest::TunedParam { min: field, .. } = it { *field = value; } }
fn TunedParam_name_field(it: &mut arbitree_contest::TunedParam, value: std::string::String) { if let arbitree_contest::TunedParam { name: field, .. } = it { *field = value; } }
fn TunedParam_new_field(it: &mut arbitree_contest::TunedParam, value: f64) { if let arbitree_contest::TunedParam { new: field, .. } = it { *field = value; } }
fn TunedParam_old_field(it: &mut arbitree_contest::TunedParam, value: f64) { if let arbitree_contest::TunedParam { old: field, .. } = it { *field = value; } }
fn TunedParam_traits(it: arbitree_contest::TunedParam) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Tuning_check_field(it: &mut arbitree_contest::Tuning, value: arbitree_contest::Gain) { if let arbitree_contest::Tuning { check: field, .. } = it { *field = value; } }
fn Tuning_improved_field(it: &mut arbitree_contest::Tuning, value: bool) { if let arbitree_contest::Tuning { improved: field, .. } = it { *field = value; } }
fn Tuning_matches_field(it: &mut arbitree_contest::Tuning, value: usize) { if let arbitree_contest::Tuning { matches: field, .. } = it { *field = value; } }
fn Tuning_params_field(it: &mut arbitree_contest::Tuning, value: std::vec::Vec<arbitree_contest::TunedParam>) { if let arbitree_contest::Tuning { params: field, .. } = it { *field = value; } }
fn Tuning_traits(it: arbitree_contest::Tuning) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Tuning_write<'it>(a0: &'it arbitree_contest::Tuning, a1: &std::path::Path) -> std::result::Result<(), arbitree_contest::Error> { <arbitree_contest::Tuning>::write(a0, a1) }
fn Verdict_Better_built() -> arbitree_contest::Verdict { arbitree_contest::Verdict::Better }
fn Verdict_Same_built() -> arbitree_contest::Verdict { arbitree_contest::Verdict::Same }
fn Verdict_Undecided_built() -> arbitree_contest::Verdict { arbitree_contest::Verdict::Undecided }
fn Verdict_Worse_built() -> arbitree_contest::Verdict { arbitree_contest::Verdict::Worse }
fn Verdict_matched(it: arbitree_contest::Verdict) { match it { arbitree_contest::Verdict::Better { .. } | arbitree_contest::Verdict::Worse { .. } | arbitree_contest::Verdict::Same { .. } | arbitree_contest::Verdict::Undecided { .. } | _ => {} } }
fn Verdict_traits(it: arbitree_contest::Verdict) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn compare(a0: &arbitree_worlds::Worlds, a1: &str, a2: &str, a3: &arbitree_contest::CompareOptions, a4: &dyn arbitree_contest::Runner, a5: &mut dyn std::ops::FnMut(arbitree_contest::Progress)) -> std::result::Result<arbitree_contest::Comparison, arbitree_contest::Error> { arbitree_contest::compare(a0, a1, a2, a3, a4, a5) }
fn evolve(a0: &arbitree_worlds::Worlds, a1: &arbitree_contest::EvolveOptions, a2: &dyn arbitree_contest::Runner, a3: &mut dyn std::ops::FnMut(arbitree_contest::Progress)) -> std::result::Result<arbitree_contest::Evolution, arbitree_contest::Error> { arbitree_contest::evolve(a0, a1, a2, a3) }
fn tune(a0: &arbitree_worlds::Worlds, a1: &str, a2: &arbitree_contest::TuneOptions, a3: &dyn arbitree_contest::Runner, a4: &mut dyn std::ops::FnMut(arbitree_contest::Progress)) -> std::result::Result<arbitree_contest::Tuning, arbitree_contest::Error> { arbitree_contest::tune(a0, a1, a2, a3, a4) }
impl arbitree_contest::Runner for crate::Own<(), false> {
    fn width(self: &Self) -> usize { todo!() }
    fn run(self: &Self, _: &[arbitree_contest::Job]) -> std::result::Result<std::vec::Vec<arbitree_contest::JobResult>, arbitree_contest::Error> { todo!() }
}
impl arbitree_contest::Runner for crate::Own<(), true> {
    fn width(self: &Self) -> usize { todo!() }
    fn run(self: &Self, _: &[arbitree_contest::Job]) -> std::result::Result<std::vec::Vec<arbitree_contest::JobResult>, arbitree_contest::Error> { todo!() }
}
use arbitree_contest::CompareOptions as _;
use arbitree_contest::Comparison as _;
use arbitree_contest::Coverage as _;
use arbitree_contest::Error as _;
use arbitree_contest::Evolution as _;
use arbitree_contest::EvolveOptions as _;
use arbitree_contest::FieldOptions as _;
use arbitree_contest::Gain as _;
use arbitree_contest::Generation as _;
use arbitree_contest::Job as _;
use arbitree_contest::JobResult as _;
use arbitree_contest::MatchSheet as _;
use arbitree_contest::Matchup as _;
use arbitree_contest::Measure as _;
use arbitree_contest::NodeCoverage as _;
use arbitree_contest::PartCoverage as _;
use arbitree_contest::Progress as _;
use arbitree_contest::Recipe as _;
use arbitree_contest::Record as _;
use arbitree_contest::Regression as _;
use arbitree_contest::Row as _;
use arbitree_contest::Runner as _;
use arbitree_contest::Side as _;
use arbitree_contest::SideResult as _;
use arbitree_contest::Standing as _;
use arbitree_contest::Threads as _;
use arbitree_contest::Tournament as _;
use arbitree_contest::TournamentOptions as _;
use arbitree_contest::TournamentReport as _;
use arbitree_contest::TuneOptions as _;
use arbitree_contest::TunedParam as _;
use arbitree_contest::Tuning as _;
use arbitree_contest::Verdict as _;
use arbitree_contest::compare as _;
use arbitree_contest::evolve as _;
use arbitree_contest::limits::ENTRANTS as _;
use arbitree_contest::limits::EVOLVED_NODES as _;
use arbitree_contest::limits::GENERATIONS as _;
use arbitree_contest::limits::LINE_BYTES as _;
use arbitree_contest::limits::PARAMS as _;
use arbitree_contest::limits::POPULATION as _;
use arbitree_contest::limits::SEEDS as _;
use arbitree_contest::limits::TEAM_SIZE as _;
use arbitree_contest::tune as _;
}
mod of_arbitree_edit {
fn EditError_Missing_built(a0: std::string::String) -> arbitree_edit::EditError { arbitree_edit::EditError::Missing(a0) }
fn EditError_NoSuchParam_built(a0: std::string::String) -> arbitree_edit::EditError { arbitree_edit::EditError::NoSuchParam(a0) }
fn EditError_Refused_built(a0: std::string::String) -> arbitree_edit::EditError { arbitree_edit::EditError::Refused(a0) }
fn EditError_Syntax_built(a0: usize, a1: usize, a2: std::string::String) -> arbitree_edit::EditError { arbitree_edit::EditError::Syntax { r#line: a0, r#column: a1, r#message: a2 } }
fn EditError_Taken_built(a0: std::string::String) -> arbitree_edit::EditError { arbitree_edit::EditError::Taken(a0) }
fn EditError_matched(it: arbitree_edit::EditError) { match it { arbitree_edit::EditError::Syntax { .. } | arbitree_edit::EditError::Missing { .. } | arbitree_edit::EditError::Taken { .. } | arbitree_edit::EditError::NoSuchParam { .. } | arbitree_edit::EditError::Refused { .. } | _ => {} } }
fn EditError_traits(it: arbitree_edit::EditError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Edit_Add_built(a0: std::string::String, a1: serde_json::Value) -> arbitree_edit::Edit { arbitree_edit::Edit::Add { r#at: a0, r#value: a1 } }
fn Edit_ChangeType_built(a0: std::string::String, a1: serde_json::Value, a2: std::vec::Vec<std::string::String>) -> arbitree_edit::Edit { arbitree_edit::Edit::ChangeType { r#at: a0, r#template: a1, r#keys: a2 } }
fn Edit_Disable_built(a0: std::string::String, a1: bool) -> arbitree_edit::Edit { arbitree_edit::Edit::Disable { r#at: a0, r#disabled: a1 } }
fn Edit_Duplicate_built(a0: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Duplicate { r#at: a0 } }
fn Edit_Extract_built(a0: std::string::String, a1: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Extract { r#at: a0, r#name: a1 } }
fn Edit_Move_built(a0: std::string::String, a1: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Move { r#from: a0, r#to: a1 } }
fn Edit_Paste_built(a0: std::string::String, a1: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Paste { r#at: a0, r#text: a1 } }
fn Edit_Remove_built(a0: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Remove { r#at: a0 } }
fn Edit_Rename_built(a0: std::string::String, a1: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Rename { r#at: a0, r#to: a1 } }
fn Edit_Reorder_built(a0: std::string::String, a1: usize) -> arbitree_edit::Edit { arbitree_edit::Edit::Reorder { r#at: a0, r#index: a1 } }
fn Edit_Set_built(a0: std::string::String, a1: serde_json::Value) -> arbitree_edit::Edit { arbitree_edit::Edit::Set { r#at: a0, r#value: a1 } }
fn Edit_Unset_built(a0: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Unset { r#at: a0 } }
fn Edit_Unwrap_built(a0: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Unwrap { r#at: a0 } }
fn Edit_Wrap_built(a0: std::string::String, a1: serde_json::Value, a2: std::string::String) -> arbitree_edit::Edit { arbitree_edit::Edit::Wrap { r#at: a0, r#wrapper: a1, r#slot: a2 } }
fn Edit_matched(it: arbitree_edit::Edit) { match it { arbitree_edit::Edit::Set { .. } | arbitree_edit::Edit::Unset { .. } | arbitree_edit::Edit::Add { .. } | arbitree_edit::Edit::Paste { .. } | arbitree_edit::Edit::Remove { .. } | arbitree_edit::Edit::Move { .. } | arbitree_edit::Edit::Reorder { .. } | arbitree_edit::Edit::Duplicate { .. } | arbitree_edit::Edit::Wrap { .. } | arbitree_edit::Edit::Unwrap { .. } | arbitree_edit::Edit::ChangeType { .. } | arbitree_edit::Edit::Disable { .. } | arbitree_edit::Edit::Extract { .. } | arbitree_edit::Edit::Rename { .. } | _ => {} } }
fn Edit_traits(it: arbitree_edit::Edit) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Edit_traits_2<'de>(it: arbitree_edit::Edit) -> impl serde::de::Deserialize<'de> { it }
fn Edited_at_field(it: &mut arbitree_edit::Edited, value: std::string::String) { if let arbitree_edit::Edited { at: field, .. } = it { *field = value; } }
fn Edited_text_field(it: &mut arbitree_edit::Edited, value: std::string::String) { if let arbitree_edit::Edited { text: field, .. } = it { *field = value; } }
fn Edited_traits(it: arbitree_edit::Edited) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn apply(a0: &str, a1: &[arbitree_edit::Edit]) -> std::result::Result<arbitree_edit::Edited, arbitree_edit::EditError> { arbitree_edit::apply(a0, a1) }
fn copy(a0: &str, a1: &str) -> std::result::Result<std::string::String, arbitree_edit::EditError> { arbitree_edit::copy(a0, a1) }
fn merge_includes(a0: &arbitree::Document) -> std::result::Result<std::string::String, arbitree_edit::EditError> { arbitree_edit::merge_includes(a0) }
fn set_param(a0: &str, a1: &str, a2: &serde_json::Value) -> std::result::Result<std::string::String, arbitree_edit::EditError> { arbitree_edit::set_param(a0, a1, a2) }
use arbitree_edit::Edit as _;
use arbitree_edit::EditError as _;
use arbitree_edit::Edited as _;
use arbitree_edit::apply as _;
use arbitree_edit::copy as _;
use arbitree_edit::merge_includes as _;
use arbitree_edit::set_param as _;
}
mod of_arbitree_lab {
fn Error_File_built(a0: arbitree::Diagnostics) -> arbitree_lab::Error { arbitree_lab::Error::File(a0) }
fn Error_Refused_built(a0: std::string::String) -> arbitree_lab::Error { arbitree_lab::Error::Refused(a0) }
fn Error_matched(it: arbitree_lab::Error) { match it { arbitree_lab::Error::File { .. } | arbitree_lab::Error::Refused { .. } | _ => {} } }
fn Error_traits(it: arbitree_lab::Error) -> impl std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Feed_record<'it>(a0: &'it arbitree_lab::Feed, a1: &str, a2: &arbitree::Agent, a3: &arbitree::Trace) { <arbitree_lab::Feed>::record(a0, a1, a2, a3) }
fn Feed_remove<'it>(a0: &'it arbitree_lab::Feed, a1: &str) { <arbitree_lab::Feed>::remove(a0, a1) }
fn Feed_traits(it: arbitree_lab::Feed) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Feed_wants<'it>(a0: &'it arbitree_lab::Feed, a1: &str) -> bool { <arbitree_lab::Feed>::wants(a0, a1) }
fn Lab_bind<'it>(a0: &'it arbitree_lab::Lab, a1: u16) -> std::io::Result<arbitree_lab::Server> { <arbitree_lab::Lab>::bind(a0, a1) }
fn Lab_feed<'it>(a0: &'it arbitree_lab::Lab) -> arbitree_lab::Feed { <arbitree_lab::Lab>::feed(a0) }
fn Lab_new(a0: arbitree_worlds::Worlds, a1: &std::path::Path) -> std::result::Result<arbitree_lab::Lab, arbitree_lab::Error> { <arbitree_lab::Lab>::new(a0, a1) }
fn Lab_open<'it>(a0: &'it arbitree_lab::Lab, a1: arbitree_lab::Opening) -> std::result::Result<(), arbitree_lab::Error> { <arbitree_lab::Lab>::open(a0, a1) }
fn Lab_traits(it: arbitree_lab::Lab) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Lineup_brains_field(it: &mut arbitree_lab::Lineup, value: std::vec::Vec<std::string::String>) { if let arbitree_lab::Lineup { brains: field, .. } = it { *field = value; } }
fn Lineup_scene_field(it: &mut arbitree_lab::Lineup, value: std::option::Option<std::string::String>) { if let arbitree_lab::Lineup { scene: field, .. } = it { *field = value; } }
fn Lineup_seed_field(it: &mut arbitree_lab::Lineup, value: u64) { if let arbitree_lab::Lineup { seed: field, .. } = it { *field = value; } }
fn Lineup_teams_field(it: &mut arbitree_lab::Lineup, value: std::vec::Vec<std::option::Option<std::string::String>>) { if let arbitree_lab::Lineup { teams: field, .. } = it { *field = value; } }
fn Lineup_time_limit_field(it: &mut arbitree_lab::Lineup, value: std::option::Option<f64>) { if let arbitree_lab::Lineup { time_limit: field, .. } = it { *field = value; } }
fn Lineup_traits(it: arbitree_lab::Lineup) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Lineup_traits_2<'de>(it: arbitree_lab::Lineup) -> impl serde::de::Deserialize<'de> where arbitree_lab::Lineup: std::default::Default { it }
fn Opening_Match_built(a0: arbitree_lab::Lineup) -> arbitree_lab::Opening { arbitree_lab::Opening::Match(a0) }
fn Opening_Remote_built() -> arbitree_lab::Opening { arbitree_lab::Opening::Remote }
fn Opening_Replay_built(a0: std::string::String) -> arbitree_lab::Opening { arbitree_lab::Opening::Replay(a0) }
fn Opening_matched(it: arbitree_lab::Opening) { match it { arbitree_lab::Opening::Match { .. } | arbitree_lab::Opening::Replay { .. } | arbitree_lab::Opening::Remote { .. } | _ => {} } }
fn Opening_traits(it: arbitree_lab::Opening) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Server_run(a0: arbitree_lab::Server) -> std::io::Result<()> { <arbitree_lab::Server>::run(a0) }
fn Server_traits(it: arbitree_lab::Server) -> impl std::marker::Send + std::marker::Sync { it }
fn Server_url<'it>(a0: &'it arbitree_lab::Server) -> std::string::String { <arbitree_lab::Server>::url(a0) }
fn page_is_built() -> bool { arbitree_lab::page_is_built() }
use arbitree_lab::Error as _;
use arbitree_lab::Feed as _;
use arbitree_lab::Lab as _;
use arbitree_lab::Lineup as _;
use arbitree_lab::Opening as _;
use arbitree_lab::Server as _;
use arbitree_lab::page_is_built as _;
}
mod of_arbitree_nav {
fn Body_accelerate<'it>(a0: &'it mut arbitree_nav::steer::Body, a1: glam::DVec2, a2: f64) { <arbitree_nav::steer::Body>::accelerate(a0, a1, a2) }
fn Body_acceleration_for<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2, a2: f64) -> glam::DVec2 { <arbitree_nav::steer::Body>::acceleration_for(a0, a1, a2) }
fn Body_alignment<'it>(a0: &'it arbitree_nav::steer::Body, a1: &arbitree_nav::steer::Flockmates) -> std::option::Option<glam::DVec2> { <arbitree_nav::steer::Body>::alignment(a0, a1) }
fn Body_arrive<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2, a2: f64) -> glam::DVec2 { <arbitree_nav::steer::Body>::arrive(a0, a1, a2) }
fn Body_avoid_obstacles<'it>(a0: &'it arbitree_nav::steer::Body, a1: &arbitree_nav::Grid, a2: f64) -> std::option::Option<glam::DVec2> { <arbitree_nav::steer::Body>::avoid_obstacles(a0, a1, a2) }
fn Body_cohesion<'it>(a0: &'it arbitree_nav::steer::Body, a1: &arbitree_nav::steer::Flockmates) -> std::option::Option<glam::DVec2> { <arbitree_nav::steer::Body>::cohesion(a0, a1) }
fn Body_collide<'it>(a0: &'it mut arbitree_nav::steer::Body, a1: &arbitree_nav::Grid, a2: glam::DVec2) { <arbitree_nav::steer::Body>::collide(a0, a1, a2) }
fn Body_evade<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2, a2: glam::DVec2, a3: f64) -> glam::DVec2 { <arbitree_nav::steer::Body>::evade(a0, a1, a2, a3) }
fn Body_face<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2, a2: f64, a3: f64) -> f64 { <arbitree_nav::steer::Body>::face(a0, a1, a2, a3) }
fn Body_flee<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2) -> glam::DVec2 { <arbitree_nav::steer::Body>::flee(a0, a1) }
fn Body_forward<'it>(a0: &'it arbitree_nav::steer::Body) -> glam::DVec2 { <arbitree_nav::steer::Body>::forward(a0) }
fn Body_glide<'it>(a0: &'it mut arbitree_nav::steer::Body, a1: glam::DVec2, a2: f64) { <arbitree_nav::steer::Body>::glide(a0, a1, a2) }
fn Body_heading_field(it: &mut arbitree_nav::steer::Body, value: f64) { if let arbitree_nav::steer::Body { heading: field, .. } = it { *field = value; } }
fn Body_max_acceleration_field(it: &mut arbitree_nav::steer::Body, value: f64) { if let arbitree_nav::steer::Body { max_acceleration: field, .. } = it { *field = value; } }
fn Body_max_speed_field(it: &mut arbitree_nav::steer::Body, value: f64) { if let arbitree_nav::steer::Body { max_speed: field, .. } = it { *field = value; } }
fn Body_new(a0: glam::DVec2, a1: f64, a2: f64) -> arbitree_nav::steer::Body { <arbitree_nav::steer::Body>::new(a0, a1, a2) }
fn Body_position_field(it: &mut arbitree_nav::steer::Body, value: glam::DVec2) { if let arbitree_nav::steer::Body { position: field, .. } = it { *field = value; } }
fn Body_pursue<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2, a2: glam::DVec2, a3: f64) -> glam::DVec2 { <arbitree_nav::steer::Body>::pursue(a0, a1, a2, a3) }
fn Body_radius_field(it: &mut arbitree_nav::steer::Body, value: f64) { if let arbitree_nav::steer::Body { radius: field, .. } = it { *field = value; } }
fn Body_seek<'it>(a0: &'it arbitree_nav::steer::Body, a1: glam::DVec2) -> glam::DVec2 { <arbitree_nav::steer::Body>::seek(a0, a1) }
fn Body_separation<'it>(a0: &'it arbitree_nav::steer::Body, a1: &arbitree_nav::steer::Flockmates) -> std::option::Option<glam::DVec2> { <arbitree_nav::steer::Body>::separation(a0, a1) }
fn Body_traits(it: arbitree_nav::steer::Body) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Body_traits_2<'de>(it: arbitree_nav::steer::Body) -> impl serde::de::Deserialize<'de> { it }
fn Body_turn<'it>(a0: &'it mut arbitree_nav::steer::Body, a1: f64, a2: f64) { <arbitree_nav::steer::Body>::turn(a0, a1, a2) }
fn Body_velocity_field(it: &mut arbitree_nav::steer::Body, value: glam::DVec2) { if let arbitree_nav::steer::Body { velocity: field, .. } = it { *field = value; } }
fn Flockmates_center_field(it: &mut arbitree_nav::steer::Flockmates, value: glam::DVec2) { if let arbitree_nav::steer::Flockmates { center: field, .. } = it { *field = value; } }
fn Flockmates_count_field(it: &mut arbitree_nav::steer::Flockmates, value: u32) { if let arbitree_nav::steer::Flockmates { count: field, .. } = it { *field = value; } }
fn Flockmates_crowding_field(it: &mut arbitree_nav::steer::Flockmates, value: glam::DVec2) { if let arbitree_nav::steer::Flockmates { crowding: field, .. } = it { *field = value; } }
fn Flockmates_gather(a0: &arbitree_nav::steer::Body, a1: f64, a2: impl std::iter::IntoIterator<Item = (glam::DVec2, glam::DVec2)>) -> arbitree_nav::steer::Flockmates { <arbitree_nav::steer::Flockmates>::gather(a0, a1, a2) }
fn Flockmates_traits(it: arbitree_nav::steer::Flockmates) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Flockmates_traits_2<'de>(it: arbitree_nav::steer::Flockmates) -> impl serde::de::Deserialize<'de> where arbitree_nav::steer::Flockmates: std::default::Default { it }
fn Flockmates_velocity_field(it: &mut arbitree_nav::steer::Flockmates, value: glam::DVec2) { if let arbitree_nav::steer::Flockmates { velocity: field, .. } = it { *field = value; } }
fn FlowField_cost<'it>(a0: &'it arbitree_nav::FlowField, a1: arbitree_nav::Tile) -> std::option::Option<f64> { <arbitree_nav::FlowField>::cost(a0, a1) }
fn FlowField_direction<'it>(a0: &'it arbitree_nav::FlowField, a1: arbitree_nav::Tile) -> glam::DVec2 { <arbitree_nav::FlowField>::direction(a0, a1) }
fn FlowField_fill<'it>(a0: &'it mut arbitree_nav::FlowField, a1: &arbitree_nav::Grid, a2: impl std::iter::IntoIterator<Item = arbitree_nav::Tile>) -> std::result::Result<(), arbitree_nav::NoPath> { <arbitree_nav::FlowField>::fill(a0, a1, a2) }
fn FlowField_new() -> arbitree_nav::FlowField { <arbitree_nav::FlowField>::new() }
fn FlowField_next<'it>(a0: &'it arbitree_nav::FlowField, a1: arbitree_nav::Tile) -> std::option::Option<arbitree_nav::Tile> { <arbitree_nav::FlowField>::next(a0, a1) }
fn FlowField_traits(it: arbitree_nav::FlowField) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn GraphPath_cost_field<'a>(it: &mut arbitree_nav::GraphPath<'a>, value: f64) { if let arbitree_nav::GraphPath { cost: field, .. } = it { *field = value; } }
fn GraphPath_nodes_field<'a>(it: &mut arbitree_nav::GraphPath<'a>, value: &'a [usize]) { if let arbitree_nav::GraphPath { nodes: field, .. } = it { *field = value; } }
fn GraphPath_traits<'a>(it: arbitree_nav::GraphPath<'a>) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn GraphSearch_find<'it>(a0: &'it mut arbitree_nav::GraphSearch, a1: &impl arbitree_nav::Graph, a2: usize, a3: usize) -> std::result::Result<arbitree_nav::GraphPath<'it>, arbitree_nav::NoPath> { <arbitree_nav::GraphSearch>::find(a0, a1, a2, a3) }
fn GraphSearch_new() -> arbitree_nav::GraphSearch { <arbitree_nav::GraphSearch>::new() }
fn GraphSearch_traits(it: arbitree_nav::GraphSearch) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Graph_edges<'it, It: arbitree_nav::Graph>(a0: &'it It, a1: usize) -> impl std::iter::Iterator<Item = (usize, f64)> { <It as arbitree_nav::Graph>::edges(a0, a1) }
fn Graph_estimate<'it, It: arbitree_nav::Graph>(a0: &'it It, a1: usize, a2: usize) -> f64 { <It as arbitree_nav::Graph>::estimate(a0, a1, a2) }
fn Graph_node_count<'it, It: arbitree_nav::Graph>(a0: &'it It) -> usize { <It as arbitree_nav::Graph>::node_count(a0) }
fn GridError_Cost_built(a0: f64) -> arbitree_nav::GridError { arbitree_nav::GridError::Cost(a0) }
fn GridError_Layout_built() -> arbitree_nav::GridError { arbitree_nav::GridError::Layout }
fn GridError_Outside_built(a0: arbitree_nav::Tile) -> arbitree_nav::GridError { arbitree_nav::GridError::Outside(a0) }
fn GridError_Size_built(a0: u32, a1: u32) -> arbitree_nav::GridError { arbitree_nav::GridError::Size(a0, a1) }
fn GridError_matched(it: arbitree_nav::GridError) { match it { arbitree_nav::GridError::Size { .. } | arbitree_nav::GridError::Outside { .. } | arbitree_nav::GridError::Cost { .. } | arbitree_nav::GridError::Layout { .. } | _ => {} } }
fn GridError_traits(it: arbitree_nav::GridError) -> impl std::clone::Clone + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Grid_MAX_COST() -> f64 { <arbitree_nav::Grid>::MAX_COST }
fn Grid_MAX_SIDE() -> u32 { <arbitree_nav::Grid>::MAX_SIDE }
fn Grid_MAX_TILES() -> u32 { <arbitree_nav::Grid>::MAX_TILES }
fn Grid_block<'it>(a0: &'it mut arbitree_nav::Grid, a1: arbitree_nav::Tile) -> std::result::Result<(), arbitree_nav::GridError> { <arbitree_nav::Grid>::block(a0, a1) }
fn Grid_center<'it>(a0: &'it arbitree_nav::Grid, a1: arbitree_nav::Tile) -> glam::DVec2 { <arbitree_nav::Grid>::center(a0, a1) }
fn Grid_contains<'it>(a0: &'it arbitree_nav::Grid, a1: arbitree_nav::Tile) -> bool { <arbitree_nav::Grid>::contains(a0, a1) }
fn Grid_cost<'it>(a0: &'it arbitree_nav::Grid, a1: arbitree_nav::Tile) -> std::option::Option<f64> { <arbitree_nav::Grid>::cost(a0, a1) }
fn Grid_from_fn(a0: u32, a1: u32, a2: arbitree_nav::Neighbours, a3: impl std::ops::FnMut(arbitree_nav::Tile) -> std::option::Option<f64>) -> std::result::Result<arbitree_nav::Grid, arbitree_nav::GridError> { <arbitree_nav::Grid>::from_fn(a0, a1, a2, a3) }
fn Grid_has_room<'it>(a0: &'it arbitree_nav::Grid, a1: glam::DVec2, a2: glam::DVec2, a3: f64) -> bool { <arbitree_nav::Grid>::has_room(a0, a1, a2, a3) }
fn Grid_height<'it>(a0: &'it arbitree_nav::Grid) -> u32 { <arbitree_nav::Grid>::height(a0) }
fn Grid_is_open<'it>(a0: &'it arbitree_nav::Grid, a1: arbitree_nav::Tile) -> bool { <arbitree_nav::Grid>::is_open(a0, a1) }
fn Grid_line_of_sight<'it>(a0: &'it arbitree_nav::Grid, a1: glam::DVec2, a2: glam::DVec2) -> bool { <arbitree_nav::Grid>::line_of_sight(a0, a1, a2) }
fn Grid_neighbours<'it>(a0: &'it arbitree_nav::Grid) -> arbitree_nav::Neighbours { <arbitree_nav::Grid>::neighbours(a0) }
fn Grid_new(a0: u32, a1: u32, a2: arbitree_nav::Neighbours) -> std::result::Result<arbitree_nav::Grid, arbitree_nav::GridError> { <arbitree_nav::Grid>::new(a0, a1, a2) }
fn Grid_open<'it>(a0: &'it mut arbitree_nav::Grid, a1: arbitree_nav::Tile) -> std::result::Result<(), arbitree_nav::GridError> { <arbitree_nav::Grid>::open(a0, a1) }
fn Grid_set_cost<'it>(a0: &'it mut arbitree_nav::Grid, a1: arbitree_nav::Tile, a2: std::option::Option<f64>) -> std::result::Result<(), arbitree_nav::GridError> { <arbitree_nav::Grid>::set_cost(a0, a1, a2) }
fn Grid_smooth<'it>(a0: &'it arbitree_nav::Grid, a1: &[arbitree_nav::Tile], a2: f64, a3: &mut std::vec::Vec<glam::DVec2>) { <arbitree_nav::Grid>::smooth(a0, a1, a2, a3) }
fn Grid_tile_at<'it>(a0: &'it arbitree_nav::Grid, a1: glam::DVec2) -> arbitree_nav::Tile { <arbitree_nav::Grid>::tile_at(a0, a1) }
fn Grid_tile_size<'it>(a0: &'it arbitree_nav::Grid) -> f64 { <arbitree_nav::Grid>::tile_size(a0) }
fn Grid_tiles<'it>(a0: &'it arbitree_nav::Grid) -> impl std::iter::Iterator<Item = arbitree_nav::Tile> + use<> { <arbitree_nav::Grid>::tiles(a0) }
fn Grid_traits(it: arbitree_nav::Grid) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Grid_traits_2<'de>(it: arbitree_nav::Grid) -> impl serde::de::Deserialize<'de> { it }
fn Grid_width<'it>(a0: &'it arbitree_nav::Grid) -> u32 { <arbitree_nav::Grid>::width(a0) }
fn Grid_with_layout(a0: arbitree_nav::Grid, a1: glam::DVec2, a2: f64) -> std::result::Result<arbitree_nav::Grid, arbitree_nav::GridError> { <arbitree_nav::Grid>::with_layout(a0, a1, a2) }
fn Neighbours_Eight_built() -> arbitree_nav::Neighbours { arbitree_nav::Neighbours::Eight }
fn Neighbours_Four_built() -> arbitree_nav::Neighbours { arbitree_nav::Neighbours::Four }
fn Neighbours_matched(it: arbitree_nav::Neighbours) { match it { arbitree_nav::Neighbours::Four { .. } | arbitree_nav::Neighbours::Eight { .. } | _ => {} } }
fn Neighbours_traits(it: arbitree_nav::Neighbours) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Neighbours_traits_2<'de>(it: arbitree_nav::Neighbours) -> impl serde::de::Deserialize<'de> { it }
fn NoPath_BadEdge_built(a0: usize, a1: usize) -> arbitree_nav::NoPath { arbitree_nav::NoPath::BadEdge { r#from: a0, r#to: a1 } }
fn NoPath_GoalBlocked_built() -> arbitree_nav::NoPath { arbitree_nav::NoPath::GoalBlocked }
fn NoPath_GoalOutside_built() -> arbitree_nav::NoPath { arbitree_nav::NoPath::GoalOutside }
fn NoPath_StartBlocked_built() -> arbitree_nav::NoPath { arbitree_nav::NoPath::StartBlocked }
fn NoPath_StartOutside_built() -> arbitree_nav::NoPath { arbitree_nav::NoPath::StartOutside }
fn NoPath_Unreachable_built() -> arbitree_nav::NoPath { arbitree_nav::NoPath::Unreachable }
fn NoPath_matched(it: arbitree_nav::NoPath) { match it { arbitree_nav::NoPath::StartOutside { .. } | arbitree_nav::NoPath::StartBlocked { .. } | arbitree_nav::NoPath::GoalOutside { .. } | arbitree_nav::NoPath::GoalBlocked { .. } | arbitree_nav::NoPath::Unreachable { .. } | arbitree_nav::NoPath::BadEdge { .. } | _ => {} } }
fn NoPath_traits(it: arbitree_nav::NoPath) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn ParseError_line_field(it: &mut arbitree_nav::movingai::ParseError, value: usize) { if let arbitree_nav::movingai::ParseError { line: field, .. } = it { *field = value; } }
fn ParseError_message_field(it: &mut arbitree_nav::movingai::ParseError, value: std::string::String) { if let arbitree_nav::movingai::ParseError { message: field, .. } = it { *field = value; } }
fn ParseError_traits(it: arbitree_nav::movingai::ParseError) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Path_cost_field<'a>(it: &mut arbitree_nav::Path<'a>, value: f64) { if let arbitree_nav::Path { cost: field, .. } = it { *field = value; } }
fn Path_tiles_field<'a>(it: &mut arbitree_nav::Path<'a>, value: &'a [arbitree_nav::Tile]) { if let arbitree_nav::Path { tiles: field, .. } = it { *field = value; } }
fn Path_traits<'a>(it: arbitree_nav::Path<'a>) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Pathfinder_a_star<'it>(a0: &'it mut arbitree_nav::Pathfinder, a1: &arbitree_nav::Grid, a2: arbitree_nav::Tile, a3: arbitree_nav::Tile) -> std::result::Result<arbitree_nav::Path<'it>, arbitree_nav::NoPath> { <arbitree_nav::Pathfinder>::a_star(a0, a1, a2, a3) }
fn Pathfinder_cheapest<'it>(a0: &'it mut arbitree_nav::Pathfinder, a1: &arbitree_nav::Grid, a2: arbitree_nav::Tile, a3: impl std::ops::FnMut(arbitree_nav::Tile) -> bool) -> std::result::Result<arbitree_nav::Path<'it>, arbitree_nav::NoPath> { <arbitree_nav::Pathfinder>::cheapest(a0, a1, a2, a3) }
fn Pathfinder_find<'it>(a0: &'it mut arbitree_nav::Pathfinder, a1: &arbitree_nav::Grid, a2: arbitree_nav::Tile, a3: arbitree_nav::Tile) -> std::result::Result<arbitree_nav::Path<'it>, arbitree_nav::NoPath> { <arbitree_nav::Pathfinder>::find(a0, a1, a2, a3) }
fn Pathfinder_nearest<'it>(a0: &'it mut arbitree_nav::Pathfinder, a1: &arbitree_nav::Grid, a2: arbitree_nav::Tile, a3: impl std::ops::FnMut(arbitree_nav::Tile) -> bool) -> std::result::Result<arbitree_nav::Path<'it>, arbitree_nav::NoPath> { <arbitree_nav::Pathfinder>::nearest(a0, a1, a2, a3) }
fn Pathfinder_new() -> arbitree_nav::Pathfinder { <arbitree_nav::Pathfinder>::new() }
fn Pathfinder_traits(it: arbitree_nav::Pathfinder) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Query_accepts<'it>(a0: &'it arbitree_nav::movingai::Query, a1: f64) -> bool { <arbitree_nav::movingai::Query>::accepts(a0, a1) }
fn Query_goal_field(it: &mut arbitree_nav::movingai::Query, value: arbitree_nav::Tile) { if let arbitree_nav::movingai::Query { goal: field, .. } = it { *field = value; } }
fn Query_optimal_field(it: &mut arbitree_nav::movingai::Query, value: f64) { if let arbitree_nav::movingai::Query { optimal: field, .. } = it { *field = value; } }
fn Query_start_field(it: &mut arbitree_nav::movingai::Query, value: arbitree_nav::Tile) { if let arbitree_nav::movingai::Query { start: field, .. } = it { *field = value; } }
fn Query_traits(it: arbitree_nav::movingai::Query) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Route_follow<'it>(a0: &'it mut arbitree_nav::steer::Route, a1: &arbitree_nav::steer::Body, a2: f64, a3: f64) -> glam::DVec2 { <arbitree_nav::steer::Route>::follow(a0, a1, a2, a3) }
fn Route_follow_on<'it>(a0: &'it mut arbitree_nav::steer::Route, a1: &arbitree_nav::Grid, a2: &arbitree_nav::steer::Body, a3: f64, a4: f64) -> glam::DVec2 { <arbitree_nav::steer::Route>::follow_on(a0, a1, a2, a3, a4) }
fn Route_is_clear<'it>(a0: &'it arbitree_nav::steer::Route, a1: &arbitree_nav::Grid, a2: &arbitree_nav::steer::Body) -> bool { <arbitree_nav::steer::Route>::is_clear(a0, a1, a2) }
fn Route_new(a0: std::vec::Vec<glam::DVec2>) -> arbitree_nav::steer::Route { <arbitree_nav::steer::Route>::new(a0) }
fn Route_plan<'it>(a0: &'it mut arbitree_nav::steer::Route, a1: &mut arbitree_nav::Pathfinder, a2: &arbitree_nav::Grid, a3: &arbitree_nav::steer::Body, a4: glam::DVec2) -> std::result::Result<(), arbitree_nav::NoPath> { <arbitree_nav::steer::Route>::plan(a0, a1, a2, a3, a4) }
fn Route_remaining<'it>(a0: &'it arbitree_nav::steer::Route) -> &'it [glam::DVec2] { <arbitree_nav::steer::Route>::remaining(a0) }
fn Route_traits(it: arbitree_nav::steer::Route) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Route_traits_2<'de>(it: arbitree_nav::steer::Route) -> impl serde::de::Deserialize<'de> { it }
fn SpatialIndex_new() -> arbitree_nav::steer::SpatialIndex { <arbitree_nav::steer::SpatialIndex>::new() }
fn SpatialIndex_rebuild<'it>(a0: &'it mut arbitree_nav::steer::SpatialIndex, a1: f64, a2: impl std::iter::Iterator<Item = glam::DVec2> + std::clone::Clone) { <arbitree_nav::steer::SpatialIndex>::rebuild(a0, a1, a2) }
fn SpatialIndex_traits(it: arbitree_nav::steer::SpatialIndex) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn SpatialIndex_within<'it>(a0: &'it arbitree_nav::steer::SpatialIndex, a1: glam::DVec2, a2: f64) -> impl std::iter::Iterator<Item = usize> { <arbitree_nav::steer::SpatialIndex>::within(a0, a1, a2) }
fn Tile_alias(it: arbitree_nav::Tile) -> glam::IVec2 { it }
fn Wander_steer<'it>(a0: &'it mut arbitree_nav::steer::Wander, a1: &arbitree_nav::steer::Body, a2: f64, a3: f64, a4: f64) -> glam::DVec2 { <arbitree_nav::steer::Wander>::steer(a0, a1, a2, a3, a4) }
fn Wander_traits(it: arbitree_nav::steer::Wander) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Wander_traits_2<'de>(it: arbitree_nav::steer::Wander) -> impl serde::de::Deserialize<'de> { it }
fn parse_map(a0: &str) -> std::result::Result<arbitree_nav::Grid, arbitree_nav::movingai::ParseError> { arbitree_nav::movingai::parse_map(a0) }
fn parse_scenario(a0: &str, a1: &arbitree_nav::Grid) -> std::result::Result<std::vec::Vec<arbitree_nav::movingai::Query>, arbitree_nav::movingai::ParseError> { arbitree_nav::movingai::parse_scenario(a0, a1) }
impl arbitree_nav::Graph for crate::Own<(), false> {
    fn node_count(self: &Self) -> usize { todo!() }
    fn edges(self: &Self, _: usize) -> impl std::iter::Iterator<Item = (usize, f64)> { std::iter::empty() }
}
impl arbitree_nav::Graph for crate::Own<(), true> {
    fn node_count(self: &Self) -> usize { todo!() }
    fn edges(self: &Self, _: usize) -> impl std::iter::Iterator<Item = (usize, f64)> { std::iter::empty() }
    fn estimate(self: &Self, _: usize, _: usize) -> f64 { todo!() }
}
use arbitree_nav::DVec2 as _;
use arbitree_nav::FlowField as _;
use arbitree_nav::Graph as _;
use arbitree_nav::GraphPath as _;
use arbitree_nav::GraphSearch as _;
use arbitree_nav::Grid as _;
use arbitree_nav::GridError as _;
use arbitree_nav::Neighbours as _;
use arbitree_nav::NoPath as _;
use arbitree_nav::Path as _;
use arbitree_nav::Pathfinder as _;
use arbitree_nav::Tile as _;
use arbitree_nav::movingai::ParseError as _;
use arbitree_nav::movingai::Query as _;
use arbitree_nav::movingai::parse_map as _;
use arbitree_nav::movingai::parse_scenario as _;
use arbitree_nav::steer::Body as _;
use arbitree_nav::steer::Flockmates as _;
use arbitree_nav::steer::Route as _;
use arbitree_nav::steer::SpatialIndex as _;
use arbitree_nav::steer::Wander as _;
}
mod of_arbitree_server {
fn BODY_BYTES_value() -> usize { arbitree_server::limits::BODY_BYTES }
fn Error_Brain_built(a0: arbitree::Diagnostics) -> arbitree_server::Error { arbitree_server::Error::Brain(a0) }
fn Error_Listen_built(a0: std::net::SocketAddr, a1: std::io::Error) -> arbitree_server::Error { arbitree_server::Error::Listen { r#address: a0, r#source: a1 } }
fn Error_Options_built(a0: std::string::String) -> arbitree_server::Error { arbitree_server::Error::Options(a0) }
fn Error_matched(it: arbitree_server::Error) { match it { arbitree_server::Error::Brain { .. } | arbitree_server::Error::Options { .. } | arbitree_server::Error::Listen { .. } | _ => {} } }
fn Error_traits(it: arbitree_server::Error) -> impl std::convert::From<arbitree::Diagnostics> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn ID_BYTES_value() -> usize { arbitree_server::limits::ID_BYTES }
fn Options_cors_field(it: &mut arbitree_server::Options, value: std::vec::Vec<std::string::String>) { if let arbitree_server::Options { cors: field, .. } = it { *field = value; } }
fn Options_dt_field(it: &mut arbitree_server::Options, value: std::option::Option<f64>) { if let arbitree_server::Options { dt: field, .. } = it { *field = value; } }
fn Options_host_field(it: &mut arbitree_server::Options, value: std::option::Option<std::net::IpAddr>) { if let arbitree_server::Options { host: field, .. } = it { *field = value; } }
fn Options_log_brains_field(it: &mut arbitree_server::Options, value: bool) { if let arbitree_server::Options { log_brains: field, .. } = it { *field = value; } }
fn Options_log_field(it: &mut arbitree_server::Options, value: std::sync::Arc<dyn std::ops::Fn(&str) + std::marker::Send + std::marker::Sync>) { if let arbitree_server::Options { log: field, .. } = it { *field = value; } }
fn Options_max_agents_field(it: &mut arbitree_server::Options, value: usize) { if let arbitree_server::Options { max_agents: field, .. } = it { *field = value; } }
fn Options_port_field(it: &mut arbitree_server::Options, value: u16) { if let arbitree_server::Options { port: field, .. } = it { *field = value; } }
fn Options_token_field(it: &mut arbitree_server::Options, value: std::option::Option<std::string::String>) { if let arbitree_server::Options { token: field, .. } = it { *field = value; } }
fn Options_traits(it: arbitree_server::Options) -> impl std::clone::Clone + std::default::Default + std::marker::Send + std::marker::Sync { it }
fn Options_watcher_field(it: &mut arbitree_server::Options, value: std::option::Option<std::sync::Arc<dyn arbitree_server::Watcher>>) { if let arbitree_server::Options { watcher: field, .. } = it { *field = value; } }
fn Running_traits(it: arbitree_server::Running) -> impl std::marker::Send + std::marker::Sync + std::ops::Drop { it }
fn Server_address<'it>(a0: &'it arbitree_server::Server) -> std::net::SocketAddr { <arbitree_server::Server>::address(a0) }
fn Server_bind(a0: arbitree_worlds::Worlds, a1: &[impl std::convert::AsRef<str>], a2: arbitree_server::Options) -> std::result::Result<arbitree_server::Server, arbitree_server::Error> { <arbitree_server::Server>::bind(a0, a1, a2) }
fn Server_brains<'it>(a0: &'it arbitree_server::Server) -> impl std::iter::Iterator<Item = &'it str> { <arbitree_server::Server>::brains(a0) }
fn Server_run(a0: arbitree_server::Server) -> std::io::Result<()> { <arbitree_server::Server>::run(a0) }
fn Server_run_until(a0: arbitree_server::Server, a1: impl std::future::Future) -> std::io::Result<()> { <arbitree_server::Server>::run_until(a0, a1) }
fn Server_spawn(a0: arbitree_server::Server) -> arbitree_server::Running { <arbitree_server::Server>::spawn(a0) }
fn Server_traits(it: arbitree_server::Server) -> impl std::marker::Send + std::marker::Sync { it }
fn Server_url<'it>(a0: &'it arbitree_server::Server) -> std::string::String { <arbitree_server::Server>::url(a0) }
fn Watcher_object(it: &dyn arbitree_server::Watcher) {}
fn Watcher_record<'it, It: arbitree_server::Watcher>(a0: &'it It, a1: &str, a2: &arbitree::Agent, a3: &arbitree::Trace) { <It as arbitree_server::Watcher>::record(a0, a1, a2, a3) }
fn Watcher_remove<'it, It: arbitree_server::Watcher>(a0: &'it It, a1: &str) { <It as arbitree_server::Watcher>::remove(a0, a1) }
fn Watcher_wants<'it, It: arbitree_server::Watcher>(a0: &'it It, a1: &str) -> bool { <It as arbitree_server::Watcher>::wants(a0, a1) }
impl arbitree_server::Watcher for crate::Own<(), false> {
    fn wants(self: &Self, _: &str) -> bool { todo!() }
    fn record(self: &Self, _: &str, _: &arbitree::Agent, _: &arbitree::Trace) { todo!() }
    fn remove(self: &Self, _: &str) { todo!() }
}
impl arbitree_server::Watcher for crate::Own<(), true> {
    fn wants(self: &Self, _: &str) -> bool { todo!() }
    fn record(self: &Self, _: &str, _: &arbitree::Agent, _: &arbitree::Trace) { todo!() }
    fn remove(self: &Self, _: &str) { todo!() }
}
use arbitree_server::Error as _;
use arbitree_server::Options as _;
use arbitree_server::Running as _;
use arbitree_server::Server as _;
use arbitree_server::Watcher as _;
use arbitree_server::limits::BODY_BYTES as _;
use arbitree_server::limits::ID_BYTES as _;
}
mod of_arbitree_worlds {
fn AGENTS_value() -> usize { arbitree_worlds::limits::AGENTS }
fn AgentInfo_active_field(it: &mut arbitree_worlds::AgentInfo, value: bool) { if let arbitree_worlds::AgentInfo { active: field, .. } = it { *field = value; } }
fn AgentInfo_color_field(it: &mut arbitree_worlds::AgentInfo, value: std::option::Option<std::string::String>) { if let arbitree_worlds::AgentInfo { color: field, .. } = it { *field = value; } }
fn AgentInfo_failure_field(it: &mut arbitree_worlds::AgentInfo, value: std::option::Option<std::string::String>) { if let arbitree_worlds::AgentInfo { failure: field, .. } = it { *field = value; } }
fn AgentInfo_forced_field(it: &mut arbitree_worlds::AgentInfo, value: std::vec::Vec<(std::string::String, arbitree::Status)>) { if let arbitree_worlds::AgentInfo { forced: field, .. } = it { *field = value; } }
fn AgentInfo_name_field(it: &mut arbitree_worlds::AgentInfo, value: std::string::String) { if let arbitree_worlds::AgentInfo { name: field, .. } = it { *field = value; } }
fn AgentInfo_on_field(it: &mut arbitree_worlds::AgentInfo, value: bool) { if let arbitree_worlds::AgentInfo { on: field, .. } = it { *field = value; } }
fn AgentInfo_role_field(it: &mut arbitree_worlds::AgentInfo, value: std::option::Option<std::string::String>) { if let arbitree_worlds::AgentInfo { role: field, .. } = it { *field = value; } }
fn AgentInfo_score_field(it: &mut arbitree_worlds::AgentInfo, value: f64) { if let arbitree_worlds::AgentInfo { score: field, .. } = it { *field = value; } }
fn AgentInfo_seat_field(it: &mut arbitree_worlds::AgentInfo, value: bool) { if let arbitree_worlds::AgentInfo { seat: field, .. } = it { *field = value; } }
fn AgentInfo_stats_field(it: &mut arbitree_worlds::AgentInfo, value: indexmap::IndexMap<std::string::String, f64>) { if let arbitree_worlds::AgentInfo { stats: field, .. } = it { *field = value; } }
fn AgentInfo_team_field(it: &mut arbitree_worlds::AgentInfo, value: std::option::Option<std::string::String>) { if let arbitree_worlds::AgentInfo { team: field, .. } = it { *field = value; } }
fn AgentInfo_traits(it: arbitree_worlds::AgentInfo) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn AgentInfo_traits_2<'de>(it: arbitree_worlds::AgentInfo) -> impl serde::de::Deserialize<'de> { it }
fn AnyPercept_to_json<'it>(a0: &'it arbitree_worlds::AnyPercept) -> serde_json::Value { <arbitree_worlds::AnyPercept>::to_json(a0) }
fn AnyPercept_traits(it: arbitree_worlds::AnyPercept) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Arena_free_distance<'it>(a0: &'it arbitree_worlds::tank::Arena, a1: glam::DVec2, a2: glam::DVec2, a3: f64) -> f64 { <arbitree_worlds::tank::Arena>::free_distance(a0, a1, a2, a3) }
fn Arena_is_clear<'it>(a0: &'it arbitree_worlds::tank::Arena, a1: glam::DVec2, a2: glam::DVec2) -> bool { <arbitree_worlds::tank::Arena>::is_clear(a0, a1, a2) }
fn Arena_nearest_wall<'it>(a0: &'it arbitree_worlds::tank::Arena, a1: glam::DVec2) -> glam::DVec2 { <arbitree_worlds::tank::Arena>::nearest_wall(a0, a1) }
fn Arena_size<'it>(a0: &'it arbitree_worlds::tank::Arena) -> glam::DVec2 { <arbitree_worlds::tank::Arena>::size(a0) }
fn Arena_traits(it: arbitree_worlds::tank::Arena) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Arena_traits_2<'de>(it: arbitree_worlds::tank::Arena) -> impl serde::de::Deserialize<'de> { it }
fn Arena_walls<'it>(a0: &'it arbitree_worlds::tank::Arena) -> &'it [arbitree_worlds::tank::Wall] { <arbitree_worlds::tank::Arena>::walls(a0) }
fn BulletSighting_position_field(it: &mut arbitree_worlds::tank::BulletSighting, value: glam::DVec2) { if let arbitree_worlds::tank::BulletSighting { position: field, .. } = it { *field = value; } }
fn BulletSighting_traits(it: arbitree_worlds::tank::BulletSighting) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn BulletSighting_traits_2<'de>(it: arbitree_worlds::tank::BulletSighting) -> impl serde::de::Deserialize<'de> where arbitree_worlds::tank::BulletSighting: std::default::Default { it }
fn BulletSighting_velocity_field(it: &mut arbitree_worlds::tank::BulletSighting, value: glam::DVec2) { if let arbitree_worlds::tank::BulletSighting { velocity: field, .. } = it { *field = value; } }
fn Bundled_name_field(it: &mut arbitree_worlds::Bundled, value: std::string::String) { if let arbitree_worlds::Bundled { name: field, .. } = it { *field = value; } }
fn Bundled_note_field(it: &mut arbitree_worlds::Bundled, value: std::string::String) { if let arbitree_worlds::Bundled { note: field, .. } = it { *field = value; } }
fn Bundled_source_field(it: &mut arbitree_worlds::Bundled, value: arbitree::Source) { if let arbitree_worlds::Bundled { source: field, .. } = it { *field = value; } }
fn Bundled_traits(it: arbitree_worlds::Bundled) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Bundled_world_field(it: &mut arbitree_worlds::Bundled, value: std::string::String) { if let arbitree_worlds::Bundled { world: field, .. } = it { *field = value; } }
fn ChasePercept_body<'it>(a0: &'it arbitree_worlds::chase::ChasePercept) -> arbitree_nav::steer::Body { <arbitree_worlds::chase::ChasePercept>::body(a0) }
fn ChasePercept_catches_field(it: &mut arbitree_worlds::chase::ChasePercept, value: u32) { if let arbitree_worlds::chase::ChasePercept { catches: field, .. } = it { *field = value; } }
fn ChasePercept_caught_field(it: &mut arbitree_worlds::chase::ChasePercept, value: bool) { if let arbitree_worlds::chase::ChasePercept { caught: field, .. } = it { *field = value; } }
fn ChasePercept_enemy_field(it: &mut arbitree_worlds::chase::ChasePercept, value: std::option::Option<arbitree_worlds::chase::Enemy>) { if let arbitree_worlds::chase::ChasePercept { enemy: field, .. } = it { *field = value; } }
fn ChasePercept_flock_field(it: &mut arbitree_worlds::chase::ChasePercept, value: arbitree_nav::steer::Flockmates) { if let arbitree_worlds::chase::ChasePercept { flock: field, .. } = it { *field = value; } }
fn ChasePercept_grid<'it>(a0: &'it arbitree_worlds::chase::ChasePercept) -> &'it arbitree_nav::Grid { <arbitree_worlds::chase::ChasePercept>::grid(a0) }
fn ChasePercept_heading_field(it: &mut arbitree_worlds::chase::ChasePercept, value: f64) { if let arbitree_worlds::chase::ChasePercept { heading: field, .. } = it { *field = value; } }
fn ChasePercept_max_acceleration_field(it: &mut arbitree_worlds::chase::ChasePercept, value: f64) { if let arbitree_worlds::chase::ChasePercept { max_acceleration: field, .. } = it { *field = value; } }
fn ChasePercept_max_speed_field(it: &mut arbitree_worlds::chase::ChasePercept, value: f64) { if let arbitree_worlds::chase::ChasePercept { max_speed: field, .. } = it { *field = value; } }
fn ChasePercept_position_field(it: &mut arbitree_worlds::chase::ChasePercept, value: glam::DVec2) { if let arbitree_worlds::chase::ChasePercept { position: field, .. } = it { *field = value; } }
fn ChasePercept_radius_field(it: &mut arbitree_worlds::chase::ChasePercept, value: f64) { if let arbitree_worlds::chase::ChasePercept { radius: field, .. } = it { *field = value; } }
fn ChasePercept_since_catch_field(it: &mut arbitree_worlds::chase::ChasePercept, value: f64) { if let arbitree_worlds::chase::ChasePercept { since_catch: field, .. } = it { *field = value; } }
fn ChasePercept_still_for_field(it: &mut arbitree_worlds::chase::ChasePercept, value: f64) { if let arbitree_worlds::chase::ChasePercept { still_for: field, .. } = it { *field = value; } }
fn ChasePercept_traits(it: arbitree_worlds::chase::ChasePercept) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn ChasePercept_traits_2<'de>(it: arbitree_worlds::chase::ChasePercept) -> impl serde::de::Deserialize<'de> where arbitree_worlds::chase::ChasePercept: std::default::Default { it }
fn ChasePercept_velocity_field(it: &mut arbitree_worlds::chase::ChasePercept, value: glam::DVec2) { if let arbitree_worlds::chase::ChasePercept { velocity: field, .. } = it { *field = value; } }
fn Content_Empty_built() -> arbitree_worlds::hunter::Content { arbitree_worlds::hunter::Content::Empty }
fn Content_Hunter_built() -> arbitree_worlds::hunter::Content { arbitree_worlds::hunter::Content::Hunter }
fn Content_Monster_built() -> arbitree_worlds::hunter::Content { arbitree_worlds::hunter::Content::Monster }
fn Content_matched(it: arbitree_worlds::hunter::Content) { match it { arbitree_worlds::hunter::Content::Empty { .. } | arbitree_worlds::hunter::Content::Monster { .. } | arbitree_worlds::hunter::Content::Hunter { .. } | _ => {} } }
fn Content_traits(it: arbitree_worlds::hunter::Content) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Coordinates_Centered_built() -> arbitree_worlds::hunter::Coordinates { arbitree_worlds::hunter::Coordinates::Centered }
fn Coordinates_TopLeft_built() -> arbitree_worlds::hunter::Coordinates { arbitree_worlds::hunter::Coordinates::TopLeft }
fn Coordinates_matched(it: arbitree_worlds::hunter::Coordinates) { match it { arbitree_worlds::hunter::Coordinates::TopLeft { .. } | arbitree_worlds::hunter::Coordinates::Centered { .. } | _ => {} } }
fn Coordinates_traits(it: arbitree_worlds::hunter::Coordinates) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Digest_number<'it>(a0: &'it mut arbitree_worlds::Digest, a1: f64) { <arbitree_worlds::Digest>::number(a0, a1) }
fn Digest_point<'it>(a0: &'it mut arbitree_worlds::Digest, a1: glam::DVec2) { <arbitree_worlds::Digest>::point(a0, a1) }
fn Digest_traits(it: arbitree_worlds::Digest) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Digest_word<'it>(a0: &'it mut arbitree_worlds::Digest, a1: u64) { <arbitree_worlds::Digest>::word(a0, a1) }
fn Ending_new(a0: &'static str, a1: &'static str, a2: std::vec::Vec<usize>) -> arbitree_worlds::Ending { <arbitree_worlds::Ending>::new(a0, a1, a2) }
fn Ending_time_limit(a0: std::vec::Vec<usize>) -> arbitree_worlds::Ending { <arbitree_worlds::Ending>::time_limit(a0) }
fn Ending_traits(it: arbitree_worlds::Ending) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Enemy_position_field(it: &mut arbitree_worlds::chase::Enemy, value: glam::DVec2) { if let arbitree_worlds::chase::Enemy { position: field, .. } = it { *field = value; } }
fn Enemy_traits(it: arbitree_worlds::chase::Enemy) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Enemy_traits_2<'de>(it: arbitree_worlds::chase::Enemy) -> impl serde::de::Deserialize<'de> { it }
fn Enemy_velocity_field(it: &mut arbitree_worlds::chase::Enemy, value: glam::DVec2) { if let arbitree_worlds::chase::Enemy { velocity: field, .. } = it { *field = value; } }
fn Failure_agent_field(it: &mut arbitree_worlds::Failure, value: usize) { if let arbitree_worlds::Failure { agent: field, .. } = it { *field = value; } }
fn Failure_message_field(it: &mut arbitree_worlds::Failure, value: std::string::String) { if let arbitree_worlds::Failure { message: field, .. } = it { *field = value; } }
fn Failure_tick_field(it: &mut arbitree_worlds::Failure, value: u64) { if let arbitree_worlds::Failure { tick: field, .. } = it { *field = value; } }
fn Failure_traits(it: arbitree_worlds::Failure) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Failure_traits_2<'de>(it: arbitree_worlds::Failure) -> impl serde::de::Deserialize<'de> { it }
fn Fault_field_field(it: &mut arbitree_worlds::Fault, value: std::string::String) { if let arbitree_worlds::Fault { field: field, .. } = it { *field = value; } }
fn Fault_message_field(it: &mut arbitree_worlds::Fault, value: std::string::String) { if let arbitree_worlds::Fault { message: field, .. } = it { *field = value; } }
fn Fault_new(a0: impl std::convert::Into<std::string::String>, a1: impl std::fmt::Display) -> arbitree_worlds::Fault { <arbitree_worlds::Fault>::new(a0, a1) }
fn Fault_of_agent(a0: arbitree_worlds::Fault, a1: usize) -> arbitree_worlds::Fault { <arbitree_worlds::Fault>::of_agent(a0, a1) }
fn Fault_parse<T: serde::de::DeserializeOwned>(a0: &serde_json::Value) -> std::result::Result<T, arbitree_worlds::Fault> { <arbitree_worlds::Fault>::parse::<T>(a0) }
fn Fault_traits(it: arbitree_worlds::Fault) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync { it }
fn Glimpse_content_field(it: &mut arbitree_worlds::hunter::Glimpse, value: arbitree_worlds::hunter::Content) { if let arbitree_worlds::hunter::Glimpse { content: field, .. } = it { *field = value; } }
fn Glimpse_position_field(it: &mut arbitree_worlds::hunter::Glimpse, value: glam::IVec2) { if let arbitree_worlds::hunter::Glimpse { position: field, .. } = it { *field = value; } }
fn Glimpse_traits(it: arbitree_worlds::hunter::Glimpse) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Heading_angle(a0: arbitree_worlds::tank::Heading) -> f64 { <arbitree_worlds::tank::Heading>::angle(a0) }
fn Heading_direction(a0: arbitree_worlds::tank::Heading) -> glam::DVec2 { <arbitree_worlds::tank::Heading>::direction(a0) }
fn Heading_traits(it: arbitree_worlds::tank::Heading) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::convert::From<f64> + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Heading_traits_2<'de>(it: arbitree_worlds::tank::Heading) -> impl serde::de::Deserialize<'de> { it }
fn History_is_empty<'it>(a0: &'it arbitree_worlds::History) -> bool { <arbitree_worlds::History>::is_empty(a0) }
fn History_iter<'it>(a0: &'it arbitree_worlds::History) -> impl std::iter::Iterator<Item = (u64, &'it arbitree_worlds::Intervention)> { <arbitree_worlds::History>::iter(a0) }
fn History_len<'it>(a0: &'it arbitree_worlds::History) -> usize { <arbitree_worlds::History>::len(a0) }
fn History_traits(it: arbitree_worlds::History) -> impl std::clone::Clone + std::default::Default + std::marker::Send + std::marker::Sync + std::ops::Drop { it }
fn HunterPercept_coordinates_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: arbitree_worlds::hunter::Coordinates) { if let arbitree_worlds::hunter::HunterPercept { coordinates: field, .. } = it { *field = value; } }
fn HunterPercept_map_size_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: glam::IVec2) { if let arbitree_worlds::hunter::HunterPercept { map_size: field, .. } = it { *field = value; } }
fn HunterPercept_monster_count_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: u32) { if let arbitree_worlds::hunter::HunterPercept { monster_count: field, .. } = it { *field = value; } }
fn HunterPercept_monster_visible_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: bool) { if let arbitree_worlds::hunter::HunterPercept { monster_visible: field, .. } = it { *field = value; } }
fn HunterPercept_position_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: glam::IVec2) { if let arbitree_worlds::hunter::HunterPercept { position: field, .. } = it { *field = value; } }
fn HunterPercept_projectile_distance_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: i32) { if let arbitree_worlds::hunter::HunterPercept { projectile_distance: field, .. } = it { *field = value; } }
fn HunterPercept_rotation_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: u16) { if let arbitree_worlds::hunter::HunterPercept { rotation: field, .. } = it { *field = value; } }
fn HunterPercept_traits(it: arbitree_worlds::hunter::HunterPercept) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn HunterPercept_traits_2<'de>(it: arbitree_worlds::hunter::HunterPercept) -> impl serde::de::Deserialize<'de> { it }
fn HunterPercept_vision_field(it: &mut arbitree_worlds::hunter::HunterPercept, value: std::vec::Vec<arbitree_worlds::hunter::Glimpse>) { if let arbitree_worlds::hunter::HunterPercept { vision: field, .. } = it { *field = value; } }
fn Intervention_Controls_built(a0: usize, a1: serde_json::Value) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Controls { r#agent: a0, r#controls: a1 } }
fn Intervention_Drive_built(a0: usize, a1: serde_json::Value) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Drive { r#agent: a0, r#motors: a1 } }
fn Intervention_Edit_built(a0: serde_json::Value) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Edit { r#edit: a0 } }
fn Intervention_Force_built(a0: usize, a1: std::string::String, a2: std::option::Option<arbitree::Status>) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Force { r#agent: a0, r#node: a1, r#status: a2 } }
fn Intervention_SetMemory_built(a0: usize, a1: std::string::String, a2: serde_json::Value) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::SetMemory { r#agent: a0, r#name: a1, r#value: a2 } }
fn Intervention_Spawn_built(a0: arbitree_worlds::Part, a1: arbitree::Brain) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Spawn { r#part: a0, r#brain: a1 } }
fn Intervention_Swap_built(a0: usize, a1: arbitree::Brain) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Swap { r#agent: a0, r#brain: a1 } }
fn Intervention_Switch_built(a0: usize, a1: bool) -> arbitree_worlds::Intervention { arbitree_worlds::Intervention::Switch { r#agent: a0, r#on: a1 } }
fn Intervention_matched(it: arbitree_worlds::Intervention) { match it { arbitree_worlds::Intervention::Controls { .. } | arbitree_worlds::Intervention::Drive { .. } | arbitree_worlds::Intervention::Switch { .. } | arbitree_worlds::Intervention::SetMemory { .. } | arbitree_worlds::Intervention::Force { .. } | arbitree_worlds::Intervention::Swap { .. } | arbitree_worlds::Intervention::Spawn { .. } | arbitree_worlds::Intervention::Edit { .. } | _ => {} } }
fn Intervention_traits(it: arbitree_worlds::Intervention) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Keys_back_field(it: &mut arbitree_worlds::tank::Keys, value: bool) { if let arbitree_worlds::tank::Keys { back: field, .. } = it { *field = value; } }
fn Keys_fire_field(it: &mut arbitree_worlds::tank::Keys, value: bool) { if let arbitree_worlds::tank::Keys { fire: field, .. } = it { *field = value; } }
fn Keys_forward_field(it: &mut arbitree_worlds::tank::Keys, value: bool) { if let arbitree_worlds::tank::Keys { forward: field, .. } = it { *field = value; } }
fn Keys_left_field(it: &mut arbitree_worlds::tank::Keys, value: bool) { if let arbitree_worlds::tank::Keys { left: field, .. } = it { *field = value; } }
fn Keys_right_field(it: &mut arbitree_worlds::tank::Keys, value: bool) { if let arbitree_worlds::tank::Keys { right: field, .. } = it { *field = value; } }
fn Keys_traits(it: arbitree_worlds::tank::Keys) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Keys_traits_2<'de>(it: arbitree_worlds::tank::Keys) -> impl serde::de::Deserialize<'de> where arbitree_worlds::tank::Keys: std::default::Default { it }
fn Label_as_str<'it>(a0: &'it arbitree_worlds::tank::Label) -> &'it str { <arbitree_worlds::tank::Label>::as_str(a0) }
fn Label_new(a0: &str) -> std::option::Option<arbitree_worlds::tank::Label> { <arbitree_worlds::tank::Label>::new(a0) }
fn Label_traits(it: arbitree_worlds::tank::Label) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialEq<&'static str> + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::ops::Deref<Target = str> { it }
fn Label_traits_2<'de>(it: arbitree_worlds::tank::Label) -> impl serde::de::Deserialize<'de> { it }
fn Lineup_scene_field(it: &mut arbitree_worlds::Lineup, value: arbitree_worlds::Scene) { if let arbitree_worlds::Lineup { scene: field, .. } = it { *field = value; } }
fn Lineup_seats_field(it: &mut arbitree_worlds::Lineup, value: std::vec::Vec<arbitree_worlds::Seat>) { if let arbitree_worlds::Lineup { seats: field, .. } = it { *field = value; } }
fn Lineup_seed_field(it: &mut arbitree_worlds::Lineup, value: u64) { if let arbitree_worlds::Lineup { seed: field, .. } = it { *field = value; } }
fn Lineup_start<'it>(a0: &'it arbitree_worlds::Lineup) -> std::result::Result<std::boxed::Box<dyn arbitree_worlds::Match>, arbitree::Diagnostics> { <arbitree_worlds::Lineup>::start(a0) }
fn Lineup_time_limit_field(it: &mut arbitree_worlds::Lineup, value: f64) { if let arbitree_worlds::Lineup { time_limit: field, .. } = it { *field = value; } }
fn Lineup_traits(it: arbitree_worlds::Lineup) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Lineup_warnings<'it>(a0: &'it arbitree_worlds::Lineup) -> arbitree::Diagnostics { <arbitree_worlds::Lineup>::warnings(a0) }
fn MATCH_SECONDS_value() -> f64 { arbitree_worlds::limits::MATCH_SECONDS }
fn Mark_agent_field(it: &mut arbitree_worlds::Mark, value: usize) { if let arbitree_worlds::Mark { agent: field, .. } = it { *field = value; } }
fn Mark_by_field(it: &mut arbitree_worlds::Mark, value: std::option::Option<usize>) { if let arbitree_worlds::Mark { by: field, .. } = it { *field = value; } }
fn Mark_kind_field(it: &mut arbitree_worlds::Mark, value: std::borrow::Cow<'static, str>) { if let arbitree_worlds::Mark { kind: field, .. } = it { *field = value; } }
fn Mark_tick_field(it: &mut arbitree_worlds::Mark, value: u64) { if let arbitree_worlds::Mark { tick: field, .. } = it { *field = value; } }
fn Mark_traits(it: arbitree_worlds::Mark) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Mark_traits_2<'de>(it: arbitree_worlds::Mark) -> impl serde::de::Deserialize<'de> { it }
fn Marks_add<'it>(a0: &'it mut arbitree_worlds::Marks, a1: &'static str, a2: usize, a3: std::option::Option<usize>) { <arbitree_worlds::Marks>::add(a0, a1, a2, a3) }
fn Marks_traits(it: arbitree_worlds::Marks) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Match_agent<'it, It: arbitree_worlds::Match>(a0: &'it It, a1: usize) -> std::option::Option<&'it arbitree::Agent> { <It as arbitree_worlds::Match>::agent(a0, a1) }
fn Match_agents<'it, It: arbitree_worlds::Match>(a0: &'it It) -> usize { <It as arbitree_worlds::Match>::agents(a0) }
fn Match_apply<'it, It: arbitree_worlds::Match>(a0: &'it mut It, a1: arbitree_worlds::Intervention) -> std::result::Result<(), arbitree_worlds::Fault> { <It as arbitree_worlds::Match>::apply(a0, a1) }
fn Match_dt<'it, It: arbitree_worlds::Match>(a0: &'it It) -> f64 { <It as arbitree_worlds::Match>::dt(a0) }
fn Match_error<'it, It: arbitree_worlds::Match>(a0: &'it It, a1: usize) -> std::option::Option<std::sync::Arc<arbitree::TickError>> { <It as arbitree_worlds::Match>::error(a0, a1) }
fn Match_evaluate<'it, It: arbitree_worlds::Match>(a0: &'it mut It, a1: usize, a2: &arbitree::Expression) -> std::option::Option<arbitree::Value> { <It as arbitree_worlds::Match>::evaluate(a0, a1, a2) }
fn Match_follow<'it, It: arbitree_worlds::Match>(a0: &'it mut It, a1: &arbitree_worlds::History) { <It as arbitree_worlds::Match>::follow(a0, a1) }
fn Match_fork<'it, It: arbitree_worlds::Match>(a0: &'it It) -> std::boxed::Box<dyn arbitree_worlds::Match> { <It as arbitree_worlds::Match>::fork(a0) }
fn Match_frame<'it, It: arbitree_worlds::Match>(a0: &'it It, a1: std::option::Option<usize>) -> serde_json::Value { <It as arbitree_worlds::Match>::frame(a0, a1) }
fn Match_hash<'it, It: arbitree_worlds::Match>(a0: &'it It) -> u64 { <It as arbitree_worlds::Match>::hash(a0) }
fn Match_history<'it, It: arbitree_worlds::Match>(a0: &'it It) -> &'it arbitree_worlds::History { <It as arbitree_worlds::Match>::history(a0) }
fn Match_info<'it, It: arbitree_worlds::Match>(a0: &'it It, a1: usize) -> std::option::Option<arbitree_worlds::AgentInfo> { <It as arbitree_worlds::Match>::info(a0, a1) }
fn Match_inputs<'it, It: arbitree_worlds::Match>(a0: &'it mut It, a1: usize) -> std::option::Option<serde_json::Value> { <It as arbitree_worlds::Match>::inputs(a0, a1) }
fn Match_lineup<'it, It: arbitree_worlds::Match>(a0: &'it It) -> &'it arbitree_worlds::Lineup { <It as arbitree_worlds::Match>::lineup(a0) }
fn Match_marks<'it, It: arbitree_worlds::Match>(a0: &'it It) -> &'it [arbitree_worlds::Mark] { <It as arbitree_worlds::Match>::marks(a0) }
fn Match_object(it: &dyn arbitree_worlds::Match) {}
fn Match_outcome<'it, It: arbitree_worlds::Match>(a0: &'it It) -> std::option::Option<&'it arbitree_worlds::Outcome> { <It as arbitree_worlds::Match>::outcome(a0) }
fn Match_percept<'it, It: arbitree_worlds::Match>(a0: &'it It, a1: usize) -> std::option::Option<serde_json::Value> { <It as arbitree_worlds::Match>::percept(a0, a1) }
fn Match_picture<'it, It: arbitree_worlds::Match>(a0: &'it It) -> std::option::Option<std::string::String> { <It as arbitree_worlds::Match>::picture(a0) }
fn Match_rules_version<'it, It: arbitree_worlds::Match>(a0: &'it It) -> u32 { <It as arbitree_worlds::Match>::rules_version(a0) }
fn Match_run<'it, It: arbitree_worlds::Match>(a0: &'it mut It) -> &'it arbitree_worlds::Outcome { <It as arbitree_worlds::Match>::run(a0) }
fn Match_save<'it, It: arbitree_worlds::Match>(a0: &'it It) -> std::vec::Vec<u8> { <It as arbitree_worlds::Match>::save(a0) }
fn Match_scene_text<'it, It: arbitree_worlds::Match>(a0: &'it It) -> std::string::String { <It as arbitree_worlds::Match>::scene_text(a0) }
fn Match_scenery<'it, It: arbitree_worlds::Match>(a0: &'it It) -> serde_json::Value { <It as arbitree_worlds::Match>::scenery(a0) }
fn Match_step<'it, It: arbitree_worlds::Match>(a0: &'it mut It) { <It as arbitree_worlds::Match>::step(a0) }
fn Match_step_observed<'it, It: arbitree_worlds::Match>(a0: &'it mut It, a1: &mut [(usize, &mut dyn arbitree::Observer)]) { <It as arbitree_worlds::Match>::step_observed(a0, a1) }
fn Match_tick<'it, It: arbitree_worlds::Match>(a0: &'it It) -> u64 { <It as arbitree_worlds::Match>::tick(a0) }
fn Message_ALL() -> &'static str { <arbitree_worlds::tank::Message>::ALL }
fn Message_position_field(it: &mut arbitree_worlds::tank::Message, value: glam::DVec2) { if let arbitree_worlds::tank::Message { position: field, .. } = it { *field = value; } }
fn Message_receiver_field(it: &mut arbitree_worlds::tank::Message, value: arbitree_worlds::tank::Label) { if let arbitree_worlds::tank::Message { receiver: field, .. } = it { *field = value; } }
fn Message_sender_field(it: &mut arbitree_worlds::tank::Message, value: arbitree_worlds::tank::Label) { if let arbitree_worlds::tank::Message { sender: field, .. } = it { *field = value; } }
fn Message_text_field(it: &mut arbitree_worlds::tank::Message, value: std::string::String) { if let arbitree_worlds::tank::Message { text: field, .. } = it { *field = value; } }
fn Message_traits(it: arbitree_worlds::tank::Message) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Message_traits_2<'de>(it: arbitree_worlds::tank::Message) -> impl serde::de::Deserialize<'de> where arbitree_worlds::tank::Message: std::default::Default { it }
fn Message_value_field(it: &mut arbitree_worlds::tank::Message, value: f64) { if let arbitree_worlds::tank::Message { value: field, .. } = it { *field = value; } }
fn Message_velocity_field(it: &mut arbitree_worlds::tank::Message, value: glam::DVec2) { if let arbitree_worlds::tank::Message { velocity: field, .. } = it { *field = value; } }
fn Outcome_failures_field(it: &mut arbitree_worlds::Outcome, value: std::vec::Vec<arbitree_worlds::Failure>) { if let arbitree_worlds::Outcome { failures: field, .. } = it { *field = value; } }
fn Outcome_hash_field(it: &mut arbitree_worlds::Outcome, value: u64) { if let arbitree_worlds::Outcome { hash: field, .. } = it { *field = value; } }
fn Outcome_reason_field(it: &mut arbitree_worlds::Outcome, value: std::string::String) { if let arbitree_worlds::Outcome { reason: field, .. } = it { *field = value; } }
fn Outcome_scores_field(it: &mut arbitree_worlds::Outcome, value: std::vec::Vec<f64>) { if let arbitree_worlds::Outcome { scores: field, .. } = it { *field = value; } }
fn Outcome_stats_field(it: &mut arbitree_worlds::Outcome, value: std::vec::Vec<indexmap::IndexMap<std::string::String, f64>>) { if let arbitree_worlds::Outcome { stats: field, .. } = it { *field = value; } }
fn Outcome_summary_field(it: &mut arbitree_worlds::Outcome, value: std::string::String) { if let arbitree_worlds::Outcome { summary: field, .. } = it { *field = value; } }
fn Outcome_ticks_field(it: &mut arbitree_worlds::Outcome, value: u64) { if let arbitree_worlds::Outcome { ticks: field, .. } = it { *field = value; } }
fn Outcome_traits(it: arbitree_worlds::Outcome) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Outcome_traits_2<'de>(it: arbitree_worlds::Outcome) -> impl serde::de::Deserialize<'de> { it }
fn Outcome_winners_field(it: &mut arbitree_worlds::Outcome, value: std::vec::Vec<usize>) { if let arbitree_worlds::Outcome { winners: field, .. } = it { *field = value; } }
fn Part_brain_field(it: &mut arbitree_worlds::Part, value: std::option::Option<std::string::String>) { if let arbitree_worlds::Part { brain: field, .. } = it { *field = value; } }
fn Part_color_field(it: &mut arbitree_worlds::Part, value: std::option::Option<std::string::String>) { if let arbitree_worlds::Part { color: field, .. } = it { *field = value; } }
fn Part_count_field(it: &mut arbitree_worlds::Part, value: std::option::Option<usize>) { if let arbitree_worlds::Part { count: field, .. } = it { *field = value; } }
fn Part_heading_field(it: &mut arbitree_worlds::Part, value: std::option::Option<f64>) { if let arbitree_worlds::Part { heading: field, .. } = it { *field = value; } }
fn Part_position_field(it: &mut arbitree_worlds::Part, value: std::option::Option<glam::DVec2>) { if let arbitree_worlds::Part { position: field, .. } = it { *field = value; } }
fn Part_role_field(it: &mut arbitree_worlds::Part, value: std::option::Option<std::string::String>) { if let arbitree_worlds::Part { role: field, .. } = it { *field = value; } }
fn Part_team_field(it: &mut arbitree_worlds::Part, value: std::option::Option<std::string::String>) { if let arbitree_worlds::Part { team: field, .. } = it { *field = value; } }
fn Part_traits(it: arbitree_worlds::Part) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Part_traits_2<'de>(it: arbitree_worlds::Part) -> impl serde::de::Deserialize<'de> where arbitree_worlds::Part: std::default::Default { it }
fn Recorder_capture<'it>(a0: &'it mut arbitree_worlds::Recorder, a1: &dyn arbitree_worlds::Match) { <arbitree_worlds::Recorder>::capture(a0, a1) }
fn Recorder_finish(a0: arbitree_worlds::Recorder, a1: &dyn arbitree_worlds::Match) -> arbitree_worlds::Replay { <arbitree_worlds::Recorder>::finish(a0, a1) }
fn Recorder_new(a0: &dyn arbitree_worlds::Match) -> arbitree_worlds::Recorder { <arbitree_worlds::Recorder>::new(a0) }
fn Recorder_traits(it: arbitree_worlds::Recorder) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Remote_blank<'it, It: arbitree_worlds::Remote>(a0: &'it It) -> arbitree_worlds::AnyPercept { <It as arbitree_worlds::Remote>::blank(a0) }
fn Remote_dt<'it, It: arbitree_worlds::Remote>(a0: &'it It) -> f64 { <It as arbitree_worlds::Remote>::dt(a0) }
fn Remote_halt<'a, 'it, It: arbitree_worlds::Remote>(a0: &'it It, a1: &'a mut arbitree::Agent, a2: &mut arbitree_worlds::AnyPercept) -> std::result::Result<arbitree::Command<'a>, arbitree::TickError> { <It as arbitree_worlds::Remote>::halt(a0, a1, a2) }
fn Remote_object(it: &dyn arbitree_worlds::Remote) {}
fn Remote_parse<'it, It: arbitree_worlds::Remote>(a0: &'it It, a1: &serde_json::Value) -> std::result::Result<arbitree_worlds::AnyPercept, arbitree_worlds::Fault> { <It as arbitree_worlds::Remote>::parse(a0, a1) }
fn Remote_take_sent<'it, It: arbitree_worlds::Remote>(a0: &'it It, a1: &mut arbitree_worlds::AnyPercept) -> std::vec::Vec<serde_json::Value> { <It as arbitree_worlds::Remote>::take_sent(a0, a1) }
fn Remote_tick<'a, 'it, It: arbitree_worlds::Remote>(a0: &'it It, a1: &'a mut arbitree::Agent, a2: &mut arbitree_worlds::AnyPercept, a3: f64, a4: std::option::Option<&mut dyn arbitree::Observer>) -> std::result::Result<arbitree::Command<'a>, arbitree::TickError> { <It as arbitree_worlds::Remote>::tick(a0, a1, a2, a3, a4) }
fn Replay_agents<'it>(a0: &'it arbitree_worlds::Replay) -> &'it [arbitree_worlds::AgentInfo] { <arbitree_worlds::Replay>::agents(a0) }
fn Replay_dt<'it>(a0: &'it arbitree_worlds::Replay) -> f64 { <arbitree_worlds::Replay>::dt(a0) }
fn Replay_frame<'it>(a0: &'it arbitree_worlds::Replay, a1: u64) -> std::option::Option<serde_json::Value> { <arbitree_worlds::Replay>::frame(a0, a1) }
fn Replay_from_bytes(a0: &str, a1: &[u8]) -> std::result::Result<arbitree_worlds::Replay, arbitree::Diagnostics> { <arbitree_worlds::Replay>::from_bytes(a0, a1) }
fn Replay_is_replay(a0: &[u8]) -> bool { <arbitree_worlds::Replay>::is_replay(a0) }
fn Replay_marks<'it>(a0: &'it arbitree_worlds::Replay) -> &'it [arbitree_worlds::Mark] { <arbitree_worlds::Replay>::marks(a0) }
fn Replay_outcome<'it>(a0: &'it arbitree_worlds::Replay) -> std::option::Option<&'it arbitree_worlds::Outcome> { <arbitree_worlds::Replay>::outcome(a0) }
fn Replay_read(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<arbitree_worlds::Replay, arbitree::Diagnostics> { <arbitree_worlds::Replay>::read(a0) }
fn Replay_record(a0: &mut dyn arbitree_worlds::Match) -> arbitree_worlds::Replay { <arbitree_worlds::Replay>::record(a0) }
fn Replay_rerun<'it>(a0: &'it arbitree_worlds::Replay, a1: &arbitree_worlds::Worlds) -> std::result::Result<std::boxed::Box<dyn arbitree_worlds::Match>, arbitree::Diagnostics> { <arbitree_worlds::Replay>::rerun(a0, a1) }
fn Replay_scene_name<'it>(a0: &'it arbitree_worlds::Replay) -> &'it str { <arbitree_worlds::Replay>::scene_name(a0) }
fn Replay_scenery<'it>(a0: &'it arbitree_worlds::Replay, a1: u64) -> &'it serde_json::Value { <arbitree_worlds::Replay>::scenery(a0, a1) }
fn Replay_seed<'it>(a0: &'it arbitree_worlds::Replay) -> u64 { <arbitree_worlds::Replay>::seed(a0) }
fn Replay_ticks<'it>(a0: &'it arbitree_worlds::Replay) -> u64 { <arbitree_worlds::Replay>::ticks(a0) }
fn Replay_to_bytes<'it>(a0: &'it arbitree_worlds::Replay) -> std::vec::Vec<u8> { <arbitree_worlds::Replay>::to_bytes(a0) }
fn Replay_traits(it: arbitree_worlds::Replay) -> impl std::marker::Send + std::marker::Sync { it }
fn Replay_world<'it>(a0: &'it arbitree_worlds::Replay) -> &'it str { <arbitree_worlds::Replay>::world(a0) }
fn Replay_write<'it>(a0: &'it arbitree_worlds::Replay, a1: impl std::convert::AsRef<std::path::Path>) -> std::io::Result<()> { <arbitree_worlds::Replay>::write(a0, a1) }
fn Rules_acceleration_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { acceleration: field, .. } = it { *field = value; } }
fn Rules_bullet_damage_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { bullet_damage: field, .. } = it { *field = value; } }
fn Rules_bullet_speed_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { bullet_speed: field, .. } = it { *field = value; } }
fn Rules_field_of_view_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { field_of_view: field, .. } = it { *field = value; } }
fn Rules_friendly_fire_field(it: &mut arbitree_worlds::tank::Rules, value: bool) { if let arbitree_worlds::tank::Rules { friendly_fire: field, .. } = it { *field = value; } }
fn Rules_healthiest_wins_field(it: &mut arbitree_worlds::tank::Rules, value: bool) { if let arbitree_worlds::tank::Rules { healthiest_wins: field, .. } = it { *field = value; } }
fn Rules_hp_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { hp: field, .. } = it { *field = value; } }
fn Rules_ram_damage_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { ram_damage: field, .. } = it { *field = value; } }
fn Rules_reload_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { reload: field, .. } = it { *field = value; } }
fn Rules_sight_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { sight: field, .. } = it { *field = value; } }
fn Rules_speed_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { speed: field, .. } = it { *field = value; } }
fn Rules_traits(it: arbitree_worlds::tank::Rules) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Rules_traits_2<'de>(it: arbitree_worlds::tank::Rules) -> impl serde::de::Deserialize<'de> where arbitree_worlds::tank::Rules: std::default::Default { it }
fn Rules_turn_rate_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { turn_rate: field, .. } = it { *field = value; } }
fn Rules_turret_rate_field(it: &mut arbitree_worlds::tank::Rules, value: f64) { if let arbitree_worlds::tank::Rules { turret_rate: field, .. } = it { *field = value; } }
fn STORED_BYTES_value() -> u64 { arbitree_worlds::limits::STORED_BYTES }
fn STORED_VALUES_value() -> usize { arbitree_worlds::limits::STORED_VALUES }
fn Scene_extras<'it>(a0: &'it arbitree_worlds::Scene) -> &'it [arbitree_worlds::Part] { <arbitree_worlds::Scene>::extras(a0) }
fn Scene_name<'it>(a0: &'it arbitree_worlds::Scene) -> &'it str { <arbitree_worlds::Scene>::name(a0) }
fn Scene_note<'it>(a0: &'it arbitree_worlds::Scene) -> &'it str { <arbitree_worlds::Scene>::note(a0) }
fn Scene_seats<'it>(a0: &'it arbitree_worlds::Scene) -> &'it [arbitree_worlds::Part] { <arbitree_worlds::Scene>::seats(a0) }
fn Scene_source<'it>(a0: &'it arbitree_worlds::Scene) -> &'it arbitree::Source { <arbitree_worlds::Scene>::source(a0) }
fn Scene_time_limit<'it>(a0: &'it arbitree_worlds::Scene) -> f64 { <arbitree_worlds::Scene>::time_limit(a0) }
fn Scene_traits(it: arbitree_worlds::Scene) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Scene_world<'it>(a0: &'it arbitree_worlds::Scene) -> &'it str { <arbitree_worlds::Scene>::world(a0) }
fn Seat_brain_field(it: &mut arbitree_worlds::Seat, value: arbitree::Brain) { if let arbitree_worlds::Seat { brain: field, .. } = it { *field = value; } }
fn Seat_new(a0: arbitree::Brain) -> arbitree_worlds::Seat { <arbitree_worlds::Seat>::new(a0) }
fn Seat_team_field(it: &mut arbitree_worlds::Seat, value: std::option::Option<std::string::String>) { if let arbitree_worlds::Seat { team: field, .. } = it { *field = value; } }
fn Seat_traits(it: arbitree_worlds::Seat) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Sighting_color_field(it: &mut arbitree_worlds::tank::Sighting, value: arbitree_worlds::tank::Label) { if let arbitree_worlds::tank::Sighting { color: field, .. } = it { *field = value; } }
fn Sighting_distance_field(it: &mut arbitree_worlds::tank::Sighting, value: f64) { if let arbitree_worlds::tank::Sighting { distance: field, .. } = it { *field = value; } }
fn Sighting_heading_field(it: &mut arbitree_worlds::tank::Sighting, value: f64) { if let arbitree_worlds::tank::Sighting { heading: field, .. } = it { *field = value; } }
fn Sighting_hp_field(it: &mut arbitree_worlds::tank::Sighting, value: f64) { if let arbitree_worlds::tank::Sighting { hp: field, .. } = it { *field = value; } }
fn Sighting_position_field(it: &mut arbitree_worlds::tank::Sighting, value: glam::DVec2) { if let arbitree_worlds::tank::Sighting { position: field, .. } = it { *field = value; } }
fn Sighting_traits(it: arbitree_worlds::tank::Sighting) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Sighting_traits_2<'de>(it: arbitree_worlds::tank::Sighting) -> impl serde::de::Deserialize<'de> where arbitree_worlds::tank::Sighting: std::default::Default { it }
fn Sighting_turret_heading_field(it: &mut arbitree_worlds::tank::Sighting, value: f64) { if let arbitree_worlds::tank::Sighting { turret_heading: field, .. } = it { *field = value; } }
fn Sighting_velocity_field(it: &mut arbitree_worlds::tank::Sighting, value: glam::DVec2) { if let arbitree_worlds::tank::Sighting { velocity: field, .. } = it { *field = value; } }
fn TankPercept_arena_field(it: &mut arbitree_worlds::tank::TankPercept, value: std::sync::Arc<arbitree_worlds::tank::Arena>) { if let arbitree_worlds::tank::TankPercept { arena: field, .. } = it { *field = value; } }
fn TankPercept_bullets_field(it: &mut arbitree_worlds::tank::TankPercept, value: std::vec::Vec<arbitree_worlds::tank::BulletSighting>) { if let arbitree_worlds::tank::TankPercept { bullets: field, .. } = it { *field = value; } }
fn TankPercept_bumped_field(it: &mut arbitree_worlds::tank::TankPercept, value: bool) { if let arbitree_worlds::tank::TankPercept { bumped: field, .. } = it { *field = value; } }
fn TankPercept_color_field(it: &mut arbitree_worlds::tank::TankPercept, value: arbitree_worlds::tank::Label) { if let arbitree_worlds::tank::TankPercept { color: field, .. } = it { *field = value; } }
fn TankPercept_enemies_field(it: &mut arbitree_worlds::tank::TankPercept, value: std::vec::Vec<arbitree_worlds::tank::Sighting>) { if let arbitree_worlds::tank::TankPercept { enemies: field, .. } = it { *field = value; } }
fn TankPercept_enemies_left_field(it: &mut arbitree_worlds::tank::TankPercept, value: usize) { if let arbitree_worlds::tank::TankPercept { enemies_left: field, .. } = it { *field = value; } }
fn TankPercept_enemy<'it>(a0: &'it arbitree_worlds::tank::TankPercept) -> std::option::Option<&'it arbitree_worlds::tank::Sighting> { <arbitree_worlds::tank::TankPercept>::enemy(a0) }
fn TankPercept_heading_field(it: &mut arbitree_worlds::tank::TankPercept, value: arbitree_worlds::tank::Heading) { if let arbitree_worlds::tank::TankPercept { heading: field, .. } = it { *field = value; } }
fn TankPercept_hit_field(it: &mut arbitree_worlds::tank::TankPercept, value: bool) { if let arbitree_worlds::tank::TankPercept { hit: field, .. } = it { *field = value; } }
fn TankPercept_hit_from_field(it: &mut arbitree_worlds::tank::TankPercept, value: f64) { if let arbitree_worlds::tank::TankPercept { hit_from: field, .. } = it { *field = value; } }
fn TankPercept_hp_field(it: &mut arbitree_worlds::tank::TankPercept, value: f64) { if let arbitree_worlds::tank::TankPercept { hp: field, .. } = it { *field = value; } }
fn TankPercept_intercept<'it>(a0: &'it arbitree_worlds::tank::TankPercept, a1: glam::DVec2, a2: glam::DVec2) -> glam::DVec2 { <arbitree_worlds::tank::TankPercept>::intercept(a0, a1, a2) }
fn TankPercept_keys_field(it: &mut arbitree_worlds::tank::TankPercept, value: arbitree_worlds::tank::Keys) { if let arbitree_worlds::tank::TankPercept { keys: field, .. } = it { *field = value; } }
fn TankPercept_messages_field(it: &mut arbitree_worlds::tank::TankPercept, value: std::vec::Vec<arbitree_worlds::tank::Message>) { if let arbitree_worlds::tank::TankPercept { messages: field, .. } = it { *field = value; } }
fn TankPercept_pointer_field(it: &mut arbitree_worlds::tank::TankPercept, value: glam::DVec2) { if let arbitree_worlds::tank::TankPercept { pointer: field, .. } = it { *field = value; } }
fn TankPercept_pointing_field(it: &mut arbitree_worlds::tank::TankPercept, value: bool) { if let arbitree_worlds::tank::TankPercept { pointing: field, .. } = it { *field = value; } }
fn TankPercept_position_field(it: &mut arbitree_worlds::tank::TankPercept, value: glam::DVec2) { if let arbitree_worlds::tank::TankPercept { position: field, .. } = it { *field = value; } }
fn TankPercept_reload_left_field(it: &mut arbitree_worlds::tank::TankPercept, value: f64) { if let arbitree_worlds::tank::TankPercept { reload_left: field, .. } = it { *field = value; } }
fn TankPercept_rules_field(it: &mut arbitree_worlds::tank::TankPercept, value: arbitree_worlds::tank::Rules) { if let arbitree_worlds::tank::TankPercept { rules: field, .. } = it { *field = value; } }
fn TankPercept_send<'it>(a0: &'it mut arbitree_worlds::tank::TankPercept, a1: &str, a2: &str) -> std::option::Option<&'it mut arbitree_worlds::tank::Message> { <arbitree_worlds::tank::TankPercept>::send(a0, a1, a2) }
fn TankPercept_speed_field(it: &mut arbitree_worlds::tank::TankPercept, value: f64) { if let arbitree_worlds::tank::TankPercept { speed: field, .. } = it { *field = value; } }
fn TankPercept_team_field(it: &mut arbitree_worlds::tank::TankPercept, value: std::sync::Arc<str>) { if let arbitree_worlds::tank::TankPercept { team: field, .. } = it { *field = value; } }
fn TankPercept_teammates_field(it: &mut arbitree_worlds::tank::TankPercept, value: std::vec::Vec<arbitree_worlds::tank::Sighting>) { if let arbitree_worlds::tank::TankPercept { teammates: field, .. } = it { *field = value; } }
fn TankPercept_traits(it: arbitree_worlds::tank::TankPercept) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn TankPercept_traits_2<'de>(it: arbitree_worlds::tank::TankPercept) -> impl serde::de::Deserialize<'de> where arbitree_worlds::tank::TankPercept: std::default::Default { it }
fn TankPercept_turn_toward<'it>(a0: &'it arbitree_worlds::tank::TankPercept, a1: glam::DVec2) -> f64 { <arbitree_worlds::tank::TankPercept>::turn_toward(a0, a1) }
fn TankPercept_turret_heading_field(it: &mut arbitree_worlds::tank::TankPercept, value: arbitree_worlds::tank::Heading) { if let arbitree_worlds::tank::TankPercept { turret_heading: field, .. } = it { *field = value; } }
fn TankPercept_turret_toward<'it>(a0: &'it arbitree_worlds::tank::TankPercept, a1: glam::DVec2) -> f64 { <arbitree_worlds::tank::TankPercept>::turret_toward(a0, a1) }
fn TankPercept_velocity_field(it: &mut arbitree_worlds::tank::TankPercept, value: glam::DVec2) { if let arbitree_worlds::tank::TankPercept { velocity: field, .. } = it { *field = value; } }
fn UNPACKED_BYTES_value() -> u64 { arbitree_worlds::limits::UNPACKED_BYTES }
fn Wall_from_field(it: &mut arbitree_worlds::tank::Wall, value: glam::DVec2) { if let arbitree_worlds::tank::Wall { from: field, .. } = it { *field = value; } }
fn Wall_nearest<'it>(a0: &'it arbitree_worlds::tank::Wall, a1: glam::DVec2) -> glam::DVec2 { <arbitree_worlds::tank::Wall>::nearest(a0, a1) }
fn Wall_new(a0: glam::DVec2, a1: glam::DVec2) -> arbitree_worlds::tank::Wall { <arbitree_worlds::tank::Wall>::new(a0, a1) }
fn Wall_to_field(it: &mut arbitree_worlds::tank::Wall, value: glam::DVec2) { if let arbitree_worlds::tank::Wall { to: field, .. } = it { *field = value; } }
fn Wall_traits(it: arbitree_worlds::tank::Wall) -> impl serde::ser::Serialize + std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Wall_traits_2<'de>(it: arbitree_worlds::tank::Wall) -> impl serde::de::Deserialize<'de> { it }
fn Wiring_actuator<'it, W: arbitree_worlds::World, T: arbitree::Scalar>(a0: &'it mut arbitree_worlds::Wiring<W>, a1: &str, a2: &str, a3: impl for<'a> std::ops::Fn(&mut W::Order, T::Ref<'a>) + std::clone::Clone + std::marker::Send + std::marker::Sync + 'static) -> arbitree::Motor<T> { <arbitree_worlds::Wiring<W>>::actuator::<T>(a0, a1, a2, a3) }
fn Wiring_list_sensor<'it, W: arbitree_worlds::World>(a0: &'it mut arbitree_worlds::Wiring<W>, a1: &str, a2: &str, a3: &[(&str, arbitree::Type)], a4: impl std::ops::Fn(&W::Percept, &mut arbitree::ListWriter<'_>) + std::marker::Send + std::marker::Sync + 'static) { <arbitree_worlds::Wiring<W>>::list_sensor(a0, a1, a2, a3, a4) }
fn Wiring_sensor<'it, W: arbitree_worlds::World, T: arbitree::Scalar>(a0: &'it mut arbitree_worlds::Wiring<W>, a1: &str, a2: &str, a3: impl for<'a> std::ops::Fn(&'a W::Percept) -> T::Ref<'a> + std::marker::Send + std::marker::Sync + 'static) { <arbitree_worlds::Wiring<W>>::sensor::<T>(a0, a1, a2, a3) }
fn Wiring_traits<W: arbitree_worlds::World>(it: arbitree_worlds::Wiring<W>) -> impl std::ops::Deref<Target = arbitree::Registry> + std::ops::DerefMut { it }
fn Wiring_traits_2<W>(it: arbitree_worlds::Wiring<W>) -> impl std::marker::Send + std::marker::Sync where W: arbitree_worlds::World { it }
fn World_DEFAULT_SCENE<It: arbitree_worlds::World>() -> &'static str { <It as arbitree_worlds::World>::DEFAULT_SCENE }
fn World_DT<It: arbitree_worlds::World>() -> f64 { <It as arbitree_worlds::World>::DT }
fn World_NAME<It: arbitree_worlds::World>() -> &'static str { <It as arbitree_worlds::World>::NAME }
fn World_RULES_VERSION<It: arbitree_worlds::World>() -> u32 { <It as arbitree_worlds::World>::RULES_VERSION }
fn World_TIME_LIMIT<It: arbitree_worlds::World>() -> f64 { <It as arbitree_worlds::World>::TIME_LIMIT }
fn World_act<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: usize, a2: It::Order, a3: &mut It::Percept) { <It as arbitree_worlds::World>::act(a0, a1, a2, a3) }
fn World_advance<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: &mut arbitree_worlds::Marks) { <It as arbitree_worlds::World>::advance(a0, a1) }
fn World_color<'it, It: arbitree_worlds::World>(a0: &'it It, a1: usize) -> std::option::Option<std::string::String> { <It as arbitree_worlds::World>::color(a0, a1) }
fn World_control<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: usize, a2: &serde_json::Value) -> std::result::Result<(), arbitree_worlds::Fault> { <It as arbitree_worlds::World>::control(a0, a1, a2) }
fn World_digest<'it, It: arbitree_worlds::World>(a0: &'it It, a1: &mut arbitree_worlds::Digest) { <It as arbitree_worlds::World>::digest(a0, a1) }
fn World_edit<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: &serde_json::Value) -> std::result::Result<(), arbitree_worlds::Fault> { <It as arbitree_worlds::World>::edit(a0, a1) }
fn World_edited_keys<'it, It: arbitree_worlds::World>(a0: &'it It) -> serde_json::Map<std::string::String, serde_json::Value> { <It as arbitree_worlds::World>::edited_keys(a0) }
fn World_ending<'it, It: arbitree_worlds::World>(a0: &'it It, a1: bool) -> std::option::Option<arbitree_worlds::Ending> { <It as arbitree_worlds::World>::ending(a0, a1) }
fn World_forfeit<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: usize) { <It as arbitree_worlds::World>::forfeit(a0, a1) }
fn World_frame<'it, It: arbitree_worlds::World>(a0: &'it It, a1: std::option::Option<usize>, a2: &[&arbitree::Agent]) -> serde_json::Value { <It as arbitree_worlds::World>::frame(a0, a1, a2) }
fn World_is_active<'it, It: arbitree_worlds::World>(a0: &'it It, a1: usize) -> bool { <It as arbitree_worlds::World>::is_active(a0, a1) }
fn World_new<It: arbitree_worlds::World>(a0: &It::Setup, a1: &[arbitree_worlds::Part], a2: u64) -> std::result::Result<It, arbitree_worlds::Fault> { <It as arbitree_worlds::World>::new(a0, a1, a2) }
fn World_picture<'it, It: arbitree_worlds::World>(a0: &'it It) -> std::option::Option<std::string::String> { <It as arbitree_worlds::World>::picture(a0) }
fn World_prepare<It: arbitree_worlds::World>(a0: &mut It::Setup) -> std::result::Result<(), arbitree_worlds::Fault> { <It as arbitree_worlds::World>::prepare(a0) }
fn World_restored<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: usize) -> std::result::Result<(), arbitree_worlds::Fault> { <It as arbitree_worlds::World>::restored(a0, a1) }
fn World_scenery<'it, It: arbitree_worlds::World>(a0: &'it It) -> serde_json::Value { <It as arbitree_worlds::World>::scenery(a0) }
fn World_score<'it, It: arbitree_worlds::World>(a0: &'it It, a1: usize) -> f64 { <It as arbitree_worlds::World>::score(a0, a1) }
fn World_sense<'it, It: arbitree_worlds::World>(a0: &'it It, a1: usize, a2: &mut It::Percept) { <It as arbitree_worlds::World>::sense(a0, a1, a2) }
fn World_spawn<'it, It: arbitree_worlds::World>(a0: &'it mut It, a1: &arbitree_worlds::Part) -> std::result::Result<(), arbitree_worlds::Fault> { <It as arbitree_worlds::World>::spawn(a0, a1) }
fn World_stats<'it, It: arbitree_worlds::World>(a0: &'it It, a1: usize) -> std::vec::Vec<(&'static str, f64)> { <It as arbitree_worlds::World>::stats(a0, a1) }
fn World_take_sent<It: arbitree_worlds::World>(a0: &mut It::Percept) -> std::vec::Vec<serde_json::Value> { <It as arbitree_worlds::World>::take_sent(a0) }
fn World_wire<It: arbitree_worlds::World>(a0: &mut arbitree_worlds::Wiring<It>) { <It as arbitree_worlds::World>::wire(a0) }
fn Worlds_add<'it, W: arbitree_worlds::World>(a0: &'it mut arbitree_worlds::Worlds) { <arbitree_worlds::Worlds>::add::<W>(a0) }
fn Worlds_brain<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::brain(a0, a1) }
fn Worlds_brain_for<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str, a2: &str) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::brain_for(a0, a1, a2) }
fn Worlds_brains<'it>(a0: &'it arbitree_worlds::Worlds) -> std::vec::Vec<arbitree_worlds::Bundled> { <arbitree_worlds::Worlds>::brains(a0) }
fn Worlds_bundle<'it>(a0: &'it mut arbitree_worlds::Worlds, a1: &str, a2: &str) { <arbitree_worlds::Worlds>::bundle(a0, a1, a2) }
fn Worlds_bundled() -> arbitree_worlds::Worlds { <arbitree_worlds::Worlds>::bundled() }
fn Worlds_compile_for<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str, a2: &arbitree::Document) -> std::result::Result<arbitree::Brain, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::compile_for(a0, a1, a2) }
fn Worlds_confine<'it>(a0: &'it mut arbitree_worlds::Worlds, a1: impl std::convert::Into<std::path::PathBuf>) { <arbitree_worlds::Worlds>::confine(a0, a1) }
fn Worlds_default_scene<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str) -> std::result::Result<arbitree_worlds::Scene, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::default_scene(a0, a1) }
fn Worlds_document<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::document(a0, a1) }
fn Worlds_document_for<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str, a2: &str) -> std::result::Result<arbitree::Document, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::document_for(a0, a1, a2) }
fn Worlds_fill_every_input<'it>(a0: &'it mut arbitree_worlds::Worlds) { <arbitree_worlds::Worlds>::fill_every_input(a0) }
fn Worlds_lineup<'it>(a0: &'it arbitree_worlds::Worlds, a1: &arbitree_worlds::Scene, a2: impl std::iter::IntoIterator<Item = arbitree::Brain>) -> std::result::Result<arbitree_worlds::Lineup, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::lineup(a0, a1, a2) }
fn Worlds_names<'it>(a0: &'it arbitree_worlds::Worlds) -> impl std::iter::Iterator<Item = &'it str> { <arbitree_worlds::Worlds>::names(a0) }
fn Worlds_new() -> arbitree_worlds::Worlds { <arbitree_worlds::Worlds>::new() }
fn Worlds_registry<'it>(a0: &'it arbitree_worlds::Worlds) -> &'it arbitree::Registry { <arbitree_worlds::Worlds>::registry(a0) }
fn Worlds_registry_mut<'it>(a0: &'it mut arbitree_worlds::Worlds) -> &'it mut arbitree::Registry { <arbitree_worlds::Worlds>::registry_mut(a0) }
fn Worlds_remote<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str) -> std::option::Option<std::sync::Arc<dyn arbitree_worlds::Remote>> { <arbitree_worlds::Worlds>::remote(a0, a1) }
fn Worlds_restore<'it>(a0: &'it arbitree_worlds::Worlds, a1: &[u8]) -> std::result::Result<std::boxed::Box<dyn arbitree_worlds::Match>, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::restore(a0, a1) }
fn Worlds_rules_version<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str) -> std::option::Option<u32> { <arbitree_worlds::Worlds>::rules_version(a0, a1) }
fn Worlds_scene<'it>(a0: &'it arbitree_worlds::Worlds, a1: &str) -> std::result::Result<arbitree_worlds::Scene, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::scene(a0, a1) }
fn Worlds_scene_from<'it>(a0: &'it arbitree_worlds::Worlds, a1: arbitree::Source) -> std::result::Result<arbitree_worlds::Scene, arbitree::Diagnostics> { <arbitree_worlds::Worlds>::scene_from(a0, a1) }
fn Worlds_scenes<'it>(a0: &'it arbitree_worlds::Worlds) -> std::vec::Vec<arbitree_worlds::Bundled> { <arbitree_worlds::Worlds>::scenes(a0) }
fn Worlds_traits(it: arbitree_worlds::Worlds) -> impl std::clone::Clone + std::default::Default + std::marker::Send + std::marker::Sync { it }
fn f64_traits(it: f64) -> impl std::convert::From<arbitree_worlds::tank::Heading> { it }
impl<Setup: serde::de::DeserializeOwned + std::marker::Send + std::marker::Sync + 'static, Percept: std::default::Default + std::clone::Clone + std::marker::Send + std::marker::Sync + serde::ser::Serialize + serde::de::DeserializeOwned + 'static, Order: std::default::Default + std::clone::Clone + std::marker::Send + std::marker::Sync + 'static> arbitree_worlds::World for crate::Own<(Setup, Percept, Order,), false> {
    const NAME: &'static str = todo!();
    const DT: f64 = todo!();
    type Setup = Setup;
    type Percept = Percept;
    type Order = Order;
    fn wire(_: &mut arbitree_worlds::Wiring<Self>) { todo!() }
    fn new(_: &Self::Setup, _: &[arbitree_worlds::Part], _: u64) -> std::result::Result<Self, arbitree_worlds::Fault> { todo!() }
    fn sense(self: &Self, _: usize, _: &mut Self::Percept) { todo!() }
    fn act(self: &mut Self, _: usize, _: Self::Order, _: &mut Self::Percept) { todo!() }
    fn advance(self: &mut Self, _: &mut arbitree_worlds::Marks) { todo!() }
    fn digest(self: &Self, _: &mut arbitree_worlds::Digest) { todo!() }
    fn ending(self: &Self, _: bool) -> std::option::Option<arbitree_worlds::Ending> { todo!() }
    fn score(self: &Self, _: usize) -> f64 { todo!() }
    fn frame(self: &Self, _: std::option::Option<usize>, _: &[&arbitree::Agent]) -> serde_json::Value { todo!() }
}
impl<Setup: serde::de::DeserializeOwned + std::marker::Send + std::marker::Sync + 'static, Percept: std::default::Default + std::clone::Clone + std::marker::Send + std::marker::Sync + serde::ser::Serialize + serde::de::DeserializeOwned + 'static, Order: std::default::Default + std::clone::Clone + std::marker::Send + std::marker::Sync + 'static> arbitree_worlds::World for crate::Own<(Setup, Percept, Order,), true> {
    const NAME: &'static str = todo!();
    const RULES_VERSION: u32 = todo!();
    const DT: f64 = todo!();
    const TIME_LIMIT: f64 = todo!();
    const DEFAULT_SCENE: &'static str = todo!();
    type Setup = Setup;
    type Percept = Percept;
    type Order = Order;
    fn wire(_: &mut arbitree_worlds::Wiring<Self>) { todo!() }
    fn prepare(_: &mut Self::Setup) -> std::result::Result<(), arbitree_worlds::Fault> { todo!() }
    fn new(_: &Self::Setup, _: &[arbitree_worlds::Part], _: u64) -> std::result::Result<Self, arbitree_worlds::Fault> { todo!() }
    fn sense(self: &Self, _: usize, _: &mut Self::Percept) { todo!() }
    fn act(self: &mut Self, _: usize, _: Self::Order, _: &mut Self::Percept) { todo!() }
    fn advance(self: &mut Self, _: &mut arbitree_worlds::Marks) { todo!() }
    fn digest(self: &Self, _: &mut arbitree_worlds::Digest) { todo!() }
    fn ending(self: &Self, _: bool) -> std::option::Option<arbitree_worlds::Ending> { todo!() }
    fn score(self: &Self, _: usize) -> f64 { todo!() }
    fn frame(self: &Self, _: std::option::Option<usize>, _: &[&arbitree::Agent]) -> serde_json::Value { todo!() }
    fn scenery(self: &Self) -> serde_json::Value { todo!() }
    fn picture(self: &Self) -> std::option::Option<std::string::String> { todo!() }
    fn stats(self: &Self, _: usize) -> std::vec::Vec<(&'static str, f64)> { todo!() }
    fn color(self: &Self, _: usize) -> std::option::Option<std::string::String> { todo!() }
    fn is_active(self: &Self, _: usize) -> bool { todo!() }
    fn forfeit(self: &mut Self, _: usize) { todo!() }
    fn control(self: &mut Self, _: usize, _: &serde_json::Value) -> std::result::Result<(), arbitree_worlds::Fault> { todo!() }
    fn edit(self: &mut Self, _: &serde_json::Value) -> std::result::Result<(), arbitree_worlds::Fault> { todo!() }
    fn spawn(self: &mut Self, _: &arbitree_worlds::Part) -> std::result::Result<(), arbitree_worlds::Fault> { todo!() }
    fn restored(self: &mut Self, _: usize) -> std::result::Result<(), arbitree_worlds::Fault> { todo!() }
    fn take_sent(_: &mut Self::Percept) -> std::vec::Vec<serde_json::Value> { todo!() }
    fn edited_keys(self: &Self) -> serde_json::Map<std::string::String, serde_json::Value> { todo!() }
}
use arbitree_worlds::AgentInfo as _;
use arbitree_worlds::AnyPercept as _;
use arbitree_worlds::Bundled as _;
use arbitree_worlds::Digest as _;
use arbitree_worlds::Ending as _;
use arbitree_worlds::Failure as _;
use arbitree_worlds::Fault as _;
use arbitree_worlds::History as _;
use arbitree_worlds::Intervention as _;
use arbitree_worlds::Lineup as _;
use arbitree_worlds::Mark as _;
use arbitree_worlds::Marks as _;
use arbitree_worlds::Match as _;
use arbitree_worlds::Outcome as _;
use arbitree_worlds::Part as _;
use arbitree_worlds::Recorder as _;
use arbitree_worlds::Remote as _;
use arbitree_worlds::Replay as _;
use arbitree_worlds::Scene as _;
use arbitree_worlds::Seat as _;
use arbitree_worlds::Wiring as _;
use arbitree_worlds::World as _;
use arbitree_worlds::Worlds as _;
use arbitree_worlds::chase::ChasePercept as _;
use arbitree_worlds::chase::Enemy as _;
use arbitree_worlds::hunter::Content as _;
use arbitree_worlds::hunter::Coordinates as _;
use arbitree_worlds::hunter::Glimpse as _;
use arbitree_worlds::hunter::HunterPercept as _;
use arbitree_worlds::hunter::IVec2 as _;
use arbitree_worlds::limits::AGENTS as _;
use arbitree_worlds::limits::MATCH_SECONDS as _;
use arbitree_worlds::limits::STORED_BYTES as _;
use arbitree_worlds::limits::STORED_VALUES as _;
use arbitree_worlds::limits::UNPACKED_BYTES as _;
use arbitree_worlds::tank::Arena as _;
use arbitree_worlds::tank::BulletSighting as _;
use arbitree_worlds::tank::Heading as _;
use arbitree_worlds::tank::Keys as _;
use arbitree_worlds::tank::Label as _;
use arbitree_worlds::tank::Message as _;
use arbitree_worlds::tank::Rules as _;
use arbitree_worlds::tank::Sighting as _;
use arbitree_worlds::tank::TankPercept as _;
use arbitree_worlds::tank::Wall as _;
}
mod of_arbitree_bevy {
fn ActionMessage_Halt_built(a0: bevy_ecs::entity::Entity, a1: arbitree_bevy::Action) -> arbitree_bevy::ActionMessage { arbitree_bevy::ActionMessage::Halt(a0, a1) }
fn ActionMessage_Start_built(a0: bevy_ecs::entity::Entity, a1: arbitree_bevy::Action) -> arbitree_bevy::ActionMessage { arbitree_bevy::ActionMessage::Start(a0, a1) }
fn ActionMessage_matched(it: arbitree_bevy::ActionMessage) { match it { arbitree_bevy::ActionMessage::Start { .. } | arbitree_bevy::ActionMessage::Halt { .. } | _ => {} } }
fn ActionMessage_traits(it: arbitree_bevy::ActionMessage) -> impl bevy_ecs::message::Message where arbitree_bevy::ActionMessage: std::marker::Send + std::marker::Sync + 'static { it }
fn ActionMessage_traits_2(it: arbitree_bevy::ActionMessage) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Action_arg<'it>(a0: &'it arbitree_bevy::Action, a1: &str) -> std::option::Option<arbitree::ValueRef<'it>> { <arbitree_bevy::Action>::arg(a0, a1) }
fn Action_args<'it>(a0: &'it arbitree_bevy::Action) -> impl std::iter::Iterator<Item = (&'it str, arbitree::ValueRef<'it>)> { <arbitree_bevy::Action>::args(a0) }
fn Action_fail<'it>(a0: &'it mut arbitree_bevy::Action) { <arbitree_bevy::Action>::fail(a0) }
fn Action_id<'it>(a0: &'it arbitree_bevy::Action) -> u64 { <arbitree_bevy::Action>::id(a0) }
fn Action_name<'it>(a0: &'it arbitree_bevy::Action) -> &'it str { <arbitree_bevy::Action>::name(a0) }
fn Action_succeed<'it>(a0: &'it mut arbitree_bevy::Action) { <arbitree_bevy::Action>::succeed(a0) }
fn Action_succeed_with<'a, 'it>(a0: &'it mut arbitree_bevy::Action, a1: impl std::iter::IntoIterator<Item = (&'a str, arbitree::Value)>) { <arbitree_bevy::Action>::succeed_with(a0, a1) }
fn Action_traits(it: arbitree_bevy::Action) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Action_traits_2<'de>(it: arbitree_bevy::Action) -> impl serde::de::Deserialize<'de> { it }
fn Action_vec2<'it, V: std::convert::From<[f32; 2]>>(a0: &'it arbitree_bevy::Action, a1: &str) -> V { <arbitree_bevy::Action>::vec2::<V>(a0, a1) }
fn Action_vec3<'it, V: std::convert::From<[f32; 3]>>(a0: &'it arbitree_bevy::Action, a1: &str) -> V { <arbitree_bevy::Action>::vec3::<V>(a0, a1) }
fn Actions_get_mut<'it>(a0: &'it mut arbitree_bevy::Actions, a1: u64) -> std::option::Option<&'it mut arbitree_bevy::Action> { <arbitree_bevy::Actions>::get_mut(a0, a1) }
fn Actions_iter<'it>(a0: &'it arbitree_bevy::Actions) -> impl std::iter::Iterator<Item = &'it arbitree_bevy::Action> { <arbitree_bevy::Actions>::iter(a0) }
fn Actions_named<'a>(a0: &'a mut arbitree_bevy::Actions, a1: &'a str) -> impl std::iter::Iterator<Item = &'a mut arbitree_bevy::Action> { <arbitree_bevy::Actions>::named(a0, a1) }
fn Actions_traits(it: arbitree_bevy::Actions) -> impl bevy_ecs::component::Component where arbitree_bevy::Actions: std::marker::Send + std::marker::Sync + 'static { it }
fn Actions_traits_2(it: arbitree_bevy::Actions) -> impl serde::ser::Serialize + std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Actions_traits_3<'de>(it: arbitree_bevy::Actions) -> impl serde::de::Deserialize<'de> { it }
fn ArbitreePlugin_in_schedule(a0: arbitree_bevy::ArbitreePlugin, a1: impl bevy_ecs::schedule::ScheduleLabel) -> arbitree_bevy::ArbitreePlugin { <arbitree_bevy::ArbitreePlugin>::in_schedule(a0, a1) }
fn ArbitreePlugin_traits(it: arbitree_bevy::ArbitreePlugin) -> impl bevy_app::Plugin + std::default::Default + std::marker::Send + std::marker::Sync { it }
fn ArbitreePlugin_with_registry(a0: arbitree_bevy::ArbitreePlugin, a1: arbitree::Registry) -> arbitree_bevy::ArbitreePlugin { <arbitree_bevy::ArbitreePlugin>::with_registry(a0, a1) }
fn BrainAsset_built(a0: arbitree::Brain) -> arbitree_bevy::BrainAsset { arbitree_bevy::BrainAsset(a0) }
fn BrainAsset_traits(it: arbitree_bevy::BrainAsset) -> impl bevy_asset::Asset + bevy_asset::VisitAssetDependencies + bevy_reflect::TypePath + std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn BrainSystems_Act_built() -> arbitree_bevy::BrainSystems { arbitree_bevy::BrainSystems::Act }
fn BrainSystems_Sense_built() -> arbitree_bevy::BrainSystems { arbitree_bevy::BrainSystems::Sense }
fn BrainSystems_Think_built() -> arbitree_bevy::BrainSystems { arbitree_bevy::BrainSystems::Think }
fn BrainSystems_matched(it: arbitree_bevy::BrainSystems) { match it { arbitree_bevy::BrainSystems::Sense { .. } | arbitree_bevy::BrainSystems::Think { .. } | arbitree_bevy::BrainSystems::Act { .. } | _ => {} } }
fn BrainSystems_traits(it: arbitree_bevy::BrainSystems) -> impl bevy_ecs::schedule::SystemSet where arbitree_bevy::BrainSystems: 'static + std::marker::Send + std::marker::Sync + std::clone::Clone + std::cmp::Eq + std::fmt::Debug + std::hash::Hash { it }
fn BrainSystems_traits_2(it: arbitree_bevy::BrainSystems) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync { it }
fn Decision_bool<'it>(a0: &'it arbitree_bevy::Decision, a1: &str) -> bool { <arbitree_bevy::Decision>::bool(a0, a1) }
fn Decision_get<'it>(a0: &'it arbitree_bevy::Decision, a1: &str) -> std::option::Option<arbitree::ValueRef<'it>> { <arbitree_bevy::Decision>::get(a0, a1) }
fn Decision_motors<'it>(a0: &'it arbitree_bevy::Decision) -> impl std::iter::Iterator<Item = (&'it str, arbitree::ValueRef<'it>)> { <arbitree_bevy::Decision>::motors(a0) }
fn Decision_number<'it>(a0: &'it arbitree_bevy::Decision, a1: &str) -> f64 { <arbitree_bevy::Decision>::number(a0, a1) }
fn Decision_priority<'it>(a0: &'it arbitree_bevy::Decision) -> std::option::Option<f64> { <arbitree_bevy::Decision>::priority(a0) }
fn Decision_status<'it>(a0: &'it arbitree_bevy::Decision) -> std::option::Option<arbitree::Status> { <arbitree_bevy::Decision>::status(a0) }
fn Decision_text<'it>(a0: &'it arbitree_bevy::Decision, a1: &str) -> &'it str { <arbitree_bevy::Decision>::text(a0, a1) }
fn Decision_traits(it: arbitree_bevy::Decision) -> impl bevy_ecs::component::Component where arbitree_bevy::Decision: std::marker::Send + std::marker::Sync + 'static { it }
fn Decision_traits_2(it: arbitree_bevy::Decision) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Decision_vec2<'it, V: std::convert::From<[f32; 2]>>(a0: &'it arbitree_bevy::Decision, a1: &str) -> V { <arbitree_bevy::Decision>::vec2::<V>(a0, a1) }
fn Decision_vec3<'it, V: std::convert::From<[f32; 3]>>(a0: &'it arbitree_bevy::Decision, a1: &str) -> V { <arbitree_bevy::Decision>::vec3::<V>(a0, a1) }
fn Inputs_get<'it>(a0: &'it arbitree_bevy::Inputs, a1: &str) -> std::option::Option<&'it arbitree::Value> { <arbitree_bevy::Inputs>::get(a0, a1) }
fn Inputs_post<'it>(a0: &'it mut arbitree_bevy::Inputs, a1: impl std::convert::Into<std::borrow::Cow<'static, str>>) -> &'it mut arbitree_bevy::Inputs { <arbitree_bevy::Inputs>::post(a0, a1) }
fn Inputs_set<'it>(a0: &'it mut arbitree_bevy::Inputs, a1: impl std::convert::Into<std::borrow::Cow<'static, str>>, a2: impl std::convert::Into<arbitree::Value>) -> &'it mut arbitree_bevy::Inputs { <arbitree_bevy::Inputs>::set(a0, a1, a2) }
fn Inputs_set_json<'it>(a0: &'it mut arbitree_bevy::Inputs, a1: impl std::convert::Into<std::string::String>, a2: serde_json::Value) -> &'it mut arbitree_bevy::Inputs { <arbitree_bevy::Inputs>::set_json(a0, a1, a2) }
fn Inputs_set_vec2<'it>(a0: &'it mut arbitree_bevy::Inputs, a1: impl std::convert::Into<std::borrow::Cow<'static, str>>, a2: impl std::convert::Into<[f32; 2]>) -> &'it mut arbitree_bevy::Inputs { <arbitree_bevy::Inputs>::set_vec2(a0, a1, a2) }
fn Inputs_set_vec3<'it>(a0: &'it mut arbitree_bevy::Inputs, a1: impl std::convert::Into<std::borrow::Cow<'static, str>>, a2: impl std::convert::Into<[f32; 3]>) -> &'it mut arbitree_bevy::Inputs { <arbitree_bevy::Inputs>::set_vec3(a0, a1, a2) }
fn Inputs_traits(it: arbitree_bevy::Inputs) -> impl bevy_ecs::component::Component where arbitree_bevy::Inputs: std::marker::Send + std::marker::Sync + 'static { it }
fn Inputs_traits_2(it: arbitree_bevy::Inputs) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn MindError_entity_field(it: &mut arbitree_bevy::MindError, value: bevy_ecs::entity::Entity) { if let arbitree_bevy::MindError { entity: field, .. } = it { *field = value; } }
fn MindError_message_field(it: &mut arbitree_bevy::MindError, value: std::string::String) { if let arbitree_bevy::MindError { message: field, .. } = it { *field = value; } }
fn MindError_traits(it: arbitree_bevy::MindError) -> impl bevy_ecs::message::Message where arbitree_bevy::MindError: std::marker::Send + std::marker::Sync + 'static { it }
fn MindError_traits_2(it: arbitree_bevy::MindError) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync { it }
fn Mind_agent<'it>(a0: &'it arbitree_bevy::Mind) -> std::option::Option<&'it arbitree::Agent> { <arbitree_bevy::Mind>::agent(a0) }
fn Mind_agent_mut<'it>(a0: &'it mut arbitree_bevy::Mind) -> std::option::Option<&'it mut arbitree::Agent> { <arbitree_bevy::Mind>::agent_mut(a0) }
fn Mind_brain_field(it: &mut arbitree_bevy::Mind, value: bevy_asset::Handle<arbitree_bevy::BrainAsset>) { if let arbitree_bevy::Mind { brain: field, .. } = it { *field = value; } }
fn Mind_every(a0: arbitree_bevy::Mind, a1: std::time::Duration) -> arbitree_bevy::Mind { <arbitree_bevy::Mind>::every(a0, a1) }
fn Mind_new(a0: bevy_asset::Handle<arbitree_bevy::BrainAsset>) -> arbitree_bevy::Mind { <arbitree_bevy::Mind>::new(a0) }
fn Mind_traced(a0: arbitree_bevy::Mind) -> arbitree_bevy::Mind { <arbitree_bevy::Mind>::traced(a0) }
fn Mind_traits(it: arbitree_bevy::Mind) -> impl bevy_ecs::component::Component where arbitree_bevy::Mind: std::marker::Send + std::marker::Sync + 'static { it }
fn Mind_traits_2(it: arbitree_bevy::Mind) -> impl std::clone::Clone + std::marker::Send + std::marker::Sync { it }
fn Mind_why<'it>(a0: &'it arbitree_bevy::Mind) -> std::option::Option<std::vec::Vec<std::string::String>> { <arbitree_bevy::Mind>::why(a0) }
fn Mind_with_agent(a0: arbitree_bevy::Mind, a1: arbitree::Agent) -> arbitree_bevy::Mind { <arbitree_bevy::Mind>::with_agent(a0, a1) }
fn Mind_with_seed(a0: arbitree_bevy::Mind, a1: u64) -> arbitree_bevy::Mind { <arbitree_bevy::Mind>::with_seed(a0, a1) }
use arbitree_bevy::Action as _;
use arbitree_bevy::ActionMessage as _;
use arbitree_bevy::Actions as _;
use arbitree_bevy::ArbitreePlugin as _;
use arbitree_bevy::BrainAsset as _;
use arbitree_bevy::BrainSystems as _;
use arbitree_bevy::Decision as _;
use arbitree_bevy::Inputs as _;
use arbitree_bevy::Mind as _;
use arbitree_bevy::MindError as _;
use arbitree_bevy::arbitree as _;
}
