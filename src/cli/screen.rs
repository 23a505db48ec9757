use super::Failure;
use super::args::*;
pub fn is_campaign(map: &std::path::Path) -> bool {
    map.as_os_str() == "campaign" && !map.is_file()
}
pub fn play(_: &Play) -> Result<(), Failure> {
    Ok(())
}
pub fn watch(_: &Watch) -> Result<(), Failure> {
    Ok(())
}
pub fn replay(_: &Replay) -> Result<(), Failure> {
    Ok(())
}
