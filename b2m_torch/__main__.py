from b2m_torch.cli import main

main(prog_name="b2m")
